/* Rank 0 takes one number from each of the others, from any source. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n, number, sum = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  if (me != 0) MPI_Send(&me, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  for (int i = 1; me == 0 && i < n; i++) {
    MPI_Recv(&number, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    sum += number;
  }
  if (me == 0) printf("%d\n", sum);
  return MPI_Finalize();
}
