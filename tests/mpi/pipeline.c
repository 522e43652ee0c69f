/* 5 ranks. Broadcasts from every root are under way together, and are waited for backwards. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int values[5], product = 0, factor = me + 2;
  MPI_Request r[6];
  values[me] = 100 + me * me;
  for (int root = 0; root < n; root++) MPI_Ibcast(&values[root], 1, MPI_INT, root, MPI_COMM_WORLD, &r[root]);
  MPI_Ireduce(&factor, &product, 1, MPI_INT, MPI_PROD, 2, MPI_COMM_WORLD, &r[5]);
  for (int i = 5; i >= 0; i--) MPI_Wait(&r[i], MPI_STATUS_IGNORE);
  if (me == 2) printf("%d %d %d %d %d, product %d\n", values[0], values[1], values[2], values[3], values[4], product);
  MPI_Finalize();
  return 0;
}
