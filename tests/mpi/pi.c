/* 7 ranks. Pi by the midpoint rule. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int steps = me == 0 ? 20000 : 0;
  MPI_Bcast(&steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
  double sum = 0, pi;
  for (int i = me; i < steps; i += n) sum += 4 / (1 + pow((i + 0.5) / steps, 2)) / steps;
  MPI_Reduce(&sum, &pi, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (me == 0) printf("pi = %.11f, error %.2e\n", pi, fabs(pi - M_PI));
  MPI_Finalize();
  return 0;
}
