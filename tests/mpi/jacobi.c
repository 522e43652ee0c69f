/* 4 ranks. Laplace's equation in strips, until the change is small. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 3, COLS = 10 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  static double u[ROWS + 2][COLS], next[ROWS + 2][COLS], all[4 * ROWS][COLS];
  int up = me > 0 ? me - 1 : MPI_PROC_NULL, down = me < n - 1 ? me + 1 : MPI_PROC_NULL, sweeps = 0;
  for (int j = 0; j < COLS; j++) u[0][j] = me == 0 ? 100 : 0;
  double change;
  do {
    MPI_Sendrecv(u[1], COLS, MPI_DOUBLE, up, 0, u[ROWS + 1], COLS, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(u[ROWS], COLS, MPI_DOUBLE, down, 1, u[0], COLS, MPI_DOUBLE, up, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    change = 0;
    for (int i = 1; i <= ROWS; i++)
      for (int j = 1; j < COLS - 1; j++) {
        next[i][j] = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
        change = fmax(change, fabs(next[i][j] - u[i][j]));
      }
    memcpy(u[1], next[1], ROWS * sizeof u[1]);
    MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    sweeps++;
  } while (change > 0.1);
  MPI_Gather(u[1], ROWS * COLS, MPI_DOUBLE, all, ROWS * COLS, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  if (me == 0) {
    printf("%d sweeps\n", sweeps);
    for (int i = 0; i < n * ROWS; i++) printf("%.6f\n", all[i][COLS / 2]);
  }
  MPI_Finalize();
  return 0;
}
