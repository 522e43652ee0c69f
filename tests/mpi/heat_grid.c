/* 6 ranks. Heat on a grid of ranks, with columns as a vector type and the result gathered as subarrays. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { N = 4 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int dims[2] = {0, 0}, periods[2] = {0, 1}, at[2], north, south, west, east;
  MPI_Comm grid;
  MPI_Dims_create(n, 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &grid);
  MPI_Cart_coords(grid, me, 2, at);
  MPI_Cart_shift(grid, 0, 1, &north, &south);
  MPI_Cart_shift(grid, 1, 1, &west, &east);
  double u[N + 2][N + 2] = {{0}}, v[N + 2][N + 2] = {{0}}, all[3 * N][2 * N];
  u[2][2] = 1000 * (me + 1);
  MPI_Datatype column, inside, tile;
  MPI_Type_vector(N, 1, N + 2, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  for (int step = 0; step < 8; step++) {
    MPI_Request r[8];
    MPI_Irecv(&u[0][1], N, MPI_DOUBLE, north, 0, grid, &r[0]);
    MPI_Irecv(&u[N + 1][1], N, MPI_DOUBLE, south, 1, grid, &r[1]);
    MPI_Irecv(&u[1][0], 1, column, west, 2, grid, &r[2]);
    MPI_Irecv(&u[1][N + 1], 1, column, east, 3, grid, &r[3]);
    MPI_Isend(&u[N][1], N, MPI_DOUBLE, south, 0, grid, &r[4]);
    MPI_Isend(&u[1][1], N, MPI_DOUBLE, north, 1, grid, &r[5]);
    MPI_Isend(&u[1][N], 1, column, east, 2, grid, &r[6]);
    MPI_Isend(&u[1][1], 1, column, west, 3, grid, &r[7]);
    for (int pass = 0; pass < 2; pass++) { /* the interior while the halo travels, then all */
      for (int i = 2 - pass; i < N + pass; i++)
        for (int j = 2 - pass; j < N + pass; j++)
          v[i][j] = (4 * u[i][j] + u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 8;
      MPI_Waitall(8, r, MPI_STATUSES_IGNORE);
    }
    memcpy(u, v, sizeof u);
  }
  MPI_Type_create_subarray(2, (int[]){N + 2, N + 2}, (int[]){N, N}, (int[]){1, 1}, MPI_ORDER_C, MPI_DOUBLE, &inside);
  MPI_Type_commit(&inside);
  MPI_Request sent;
  MPI_Isend(u, 1, inside, 0, 9, grid, &sent);
  for (int from = 0; me == 0 && from < n; from++) {
    MPI_Cart_coords(grid, from, 2, at);
    int starts[2] = {at[0] * N, at[1] * N};
    MPI_Type_create_subarray(2, (int[]){3 * N, 2 * N}, (int[]){N, N}, starts, MPI_ORDER_C, MPI_DOUBLE, &tile);
    MPI_Type_commit(&tile);
    MPI_Recv(all, 1, tile, from, 9, grid, MPI_STATUS_IGNORE);
    MPI_Type_free(&tile);
  }
  MPI_Wait(&sent, MPI_STATUS_IGNORE);
  for (int i = 0; me == 0 && i < 3 * N; i++)
    for (int j = 0; j < 2 * N; j++) printf("%8.3f%s", all[i][j], j == 2 * N - 1 ? "\n" : "");
  MPI_Finalize();
  return 0;
}
