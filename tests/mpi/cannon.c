/* 9 ranks. Cannon's product on a torus, with blocks scattered through a resized type. */
#include <mpi.h>
#include <stdio.h>

enum { Q = 3, B = 2, N = Q * B };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int a[N][N], b[N][N], c[N][N], x[B][B], y[B][B], z[B][B] = {{0}}, ones[9], places[9], at[2], from, to;
  for (int i = 0; i < N * N; i++) a[i / N][i % N] = i % 4, b[i / N][i % N] = i % 7 - 2;
  MPI_Comm torus;
  MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){Q, Q}, (int[]){1, 1}, 0, &torus);
  MPI_Cart_coords(torus, me, 2, at);
  MPI_Datatype rows, block;
  MPI_Type_vector(B, B, N, MPI_INT, &rows);
  MPI_Type_create_resized(rows, 0, B * sizeof(int), &block);
  MPI_Type_commit(&block);
  for (int r = 0; r < n; r++) ones[r] = 1, places[r] = r / Q * N + r % Q;
  MPI_Scatterv(a, ones, places, block, x, B * B, MPI_INT, 0, torus);
  MPI_Scatterv(b, ones, places, block, y, B * B, MPI_INT, 0, torus);
  for (int step = 0; step < Q; step++) {
    MPI_Cart_shift(torus, 1, step ? -1 : -at[0], &from, &to);
    MPI_Sendrecv_replace(x, B * B, MPI_INT, to, 0, from, 0, torus, MPI_STATUS_IGNORE);
    MPI_Cart_shift(torus, 0, step ? -1 : -at[1], &from, &to);
    MPI_Sendrecv_replace(y, B * B, MPI_INT, to, 1, from, 1, torus, MPI_STATUS_IGNORE);
    for (int i = 0; i < B * B; i++)
      for (int k = 0; k < B; k++) z[i / B][i % B] += x[i / B][k] * y[k][i % B];
  }
  MPI_Gatherv(z, B * B, MPI_INT, c, ones, places, block, 0, torus);
  for (int i = 0; me == 0 && i < N * N; i++) printf("%4d%s", c[i / N][i % N], i % N == N - 1 ? "\n" : "");
  MPI_Finalize();
  return 0;
}
