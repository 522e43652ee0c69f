#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
enum { TASKS = 9, WORK = 1, STOP = 2 };

void boss(int workers) {
  int next = 1, total = 0, result;
  MPI_Status status;
  while (workers > 0) {
    MPI_Recv(&result, 1, MPI_INT,
             MPI_ANY_SOURCE, 0, WORLD,
             &status);
    total += result;
    int tag = next <= TASKS ? WORK : STOP;
    int to = status.MPI_SOURCE;
    MPI_Send(&next, 1, MPI_INT, to, tag,
             WORLD);
    if (tag == WORK) next++;
    else workers--;
  }
  printf("Total: %d\n", total);
}

void worker(void) {
  int task, result = 0;
  MPI_Status status;
  for (;;) {
    MPI_Send(&result, 1, MPI_INT, 0, 0,
             WORLD);
    MPI_Recv(&task, 1, MPI_INT, 0,
             MPI_ANY_TAG, WORLD, &status);
    if (status.MPI_TAG == STOP) return;
    /* Some tasks take longer. */
    int steps = 500 + task % 3 * 1500;
    result = 0;
    while (steps--) result += task;
  }
}

int main(int argc, char **argv) {
  int me, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  MPI_Comm_size(WORLD, &size);
  if (me == 0) boss(size - 1);
  else worker();
  MPI_Finalize();
  return 0;
}
