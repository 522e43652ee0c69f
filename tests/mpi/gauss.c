/* 4 ranks. Elimination with a row a rank; MPI_MAXLOC finds each pivot. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  double row[5], pivot[5], x[4] = {0};
  for (int j = 0; j < 5; j++) row[j] = (me * 5 + 3) * (j + 2) * (me + j + 1) % 13 - 4;
  int solves = -1;
  for (int k = 0; k < n; k++) {
    struct { double value; int rank; } mine = {solves < 0 ? fabs(row[k]) : -1, me}, best;
    MPI_Allreduce(&mine, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
    if (me == best.rank) solves = k, memcpy(pivot, row, sizeof row);
    MPI_Bcast(pivot, 5, MPI_DOUBLE, best.rank, MPI_COMM_WORLD);
    if (me == 0) printf("pivot %d is %.5f in row %d\n", k, best.value, best.rank);
    for (int j = 4; me != best.rank && j >= k; j--) row[j] -= row[k] / pivot[k] * pivot[j];
  }
  x[solves] = row[4] / row[solves];
  MPI_Reduce(me == 0 ? MPI_IN_PLACE : x, x, 4, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (me == 0) printf("x = %.6f %.6f %.6f %.6f\n", x[0], x[1], x[2], x[3]);
  MPI_Finalize();
  return 0;
}
