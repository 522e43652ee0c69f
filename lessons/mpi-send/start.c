#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
char out[100000], in[100000];

void swap(int n, int other) {
  MPI_Send(out, n, MPI_CHAR, other, 0,
           WORLD);
  MPI_Recv(in, n, MPI_CHAR, other, 0,
           WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  int me;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  out[99999] = 'A' + me;

  /* Rank 1 is late. */
  volatile int left = me * 1300;
  while (left > 0) left--;
  swap(100, 1 - me);
  swap(100000, 1 - me);

  printf("Rank %d got %c\n", me, in[99999]);
  MPI_Finalize();
  return 0;
}
