#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
int work(int rank);

int main(int argc, char **argv) {
  int me, size, part, total = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  MPI_Comm_size(WORLD, &size);

  if (me == 0) {
    for (int r = 1; r < size; r++) {
      MPI_Recv(&part, 1, MPI_INT, r, 0,
               WORLD, MPI_STATUS_IGNORE);
      total += part;
    }
    for (int r = 1; r < size; r++)
      MPI_Send(&total, 1, MPI_INT, r, 0,
               WORLD);
  } else {
    part = work(me);
    MPI_Send(&part, 1, MPI_INT, 0, 0,
             WORLD);
    MPI_Recv(&total, 1, MPI_INT, 0, 0,
             WORLD, MPI_STATUS_IGNORE);
  }

  printf("Rank %d has %d\n", me, total);
  MPI_Finalize();
  return 0;
}

/* Lower ranks take longer. */
int work(int rank) {
  volatile int left = 1500 * (4 - rank);
  while (left > 0) left--;
  return 10 * rank;
}
