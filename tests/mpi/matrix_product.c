/* 5 ranks. Rows are dealt out unevenly. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 12 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  long *a = NULL, *c = NULL, b[N][N];
  int counts[5], places[5];
  for (int r = 0; r < n; r++) {
    counts[r] = (N / n + (r < N % n)) * N;
    places[r] = r ? places[r - 1] + counts[r - 1] : 0;
  }
  if (me == 0) {
    a = malloc(sizeof b), c = malloc(sizeof b);
    for (int i = 0; i < N * N; i++) a[i] = i % 7 - 3, b[i / N][i % N] = i % 5 + i / N;
  }
  long *rows = malloc(counts[me] * sizeof *rows), *out = calloc(counts[me], sizeof *out);
  MPI_Scatterv(a, counts, places, MPI_LONG, rows, counts[me], MPI_LONG, 0, MPI_COMM_WORLD);
  MPI_Bcast(b, N * N, MPI_LONG, 0, MPI_COMM_WORLD);
  for (int i = 0; i < counts[me]; i++)
    for (int k = 0; k < N; k++) out[i] += rows[i / N * N + k] * b[k][i % N];
  MPI_Gatherv(out, counts[me], MPI_LONG, c, counts, places, MPI_LONG, 0, MPI_COMM_WORLD);
  for (int i = 0; me == 0 && i < N * N; i++) printf("%5ld%s", c[i], i % N == N - 1 ? "\n" : "");
  free(a), free(c), free(rows), free(out);
  MPI_Finalize();
  return 0;
}
