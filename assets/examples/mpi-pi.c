#include <mpi.h>
#include <stdio.h>

#define STRIPS 2000

int main(int argc, char **argv) {
  int me, size, n = 0;
  double mine = 0, pi;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  if (me == 0) n = STRIPS;
  MPI_Bcast(&n, 1, MPI_INT, 0,
            MPI_COMM_WORLD);

  for (int i = me; i < n; i += size) {
    double x = (i + 0.5) / n;
    mine += 4 / (1 + x * x) / n;
  }

  MPI_Reduce(&mine, &pi, 1, MPI_DOUBLE,
             MPI_SUM, 0, MPI_COMM_WORLD);
  if (me == 0) printf("pi is %.6f\n", pi);
  MPI_Finalize();
  return 0;
}
