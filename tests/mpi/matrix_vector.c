/* 6 ranks. A product on a checkerboard, with a communicator for each row and column. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int dims[2], periods[2], at[2], rank, axes;
  MPI_Comm grid, row, column;
  MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){2, 3}, (int[]){0, 0}, 0, &grid);
  MPI_Cart_get(grid, 2, dims, periods, at);
  MPI_Cart_sub(grid, (int[]){0, 1}, &row);
  MPI_Cart_sub(grid, (int[]){1, 0}, &column);
  int x[2] = {0, 0}, y[3] = {0, 0, 0}, sum[3], all[6];
  if (at[0] == 0) x[0] = 2 * at[1] + 1, x[1] = 2 * at[1] + 2;
  MPI_Bcast(x, 2, MPI_INT, 0, column);
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 2; j++) y[i] += ((3 * at[0] + i) * 6 + 2 * at[1] + j) * x[j];
  MPI_Reduce(y, sum, 3, MPI_INT, MPI_SUM, 0, row);
  if (at[1] == 0) MPI_Gather(sum, 3, MPI_INT, all, 3, MPI_INT, 0, column);
  MPI_Cart_rank(grid, (int[]){1, 2}, &rank);
  MPI_Cartdim_get(row, &axes);
  if (me == 0) {
    for (int i = 0; i < 6; i++) printf("%d ", all[i]);
    printf("\n%d x %d, corner %d, a row has %d axis\n", dims[0], dims[1], rank, axes);
  }
  MPI_Comm_free(&row), MPI_Comm_free(&column), MPI_Comm_free(&grid);
  MPI_Finalize();
  return 0;
}
