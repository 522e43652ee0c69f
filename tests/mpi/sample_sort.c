/* 4 ranks. Sorting by regular sampling. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { EACH = 25 };

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int keys[EACH], samples[4 * 4], out[4] = {0}, in[4], from[4] = {0}, to[4] = {0};
  for (int i = 0; i < EACH; i++) keys[i] = (me * EACH + i) * 7919 % 1009;
  qsort(keys, EACH, sizeof(int), ascending);
  for (int i = 0; i < n; i++) samples[me * n + i] = keys[i * EACH / n];
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, samples, n, MPI_INT, MPI_COMM_WORLD);
  qsort(samples, n * n, sizeof(int), ascending);
  for (int i = 0, r = 0; i < EACH; i++) {
    while (r < n - 1 && keys[i] >= samples[(r + 1) * n]) r++;
    out[r]++;
  }
  MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
  for (int r = 1; r < n; r++) from[r] = from[r - 1] + out[r - 1], to[r] = to[r - 1] + in[r - 1];
  int count = to[n - 1] + in[n - 1], *mine = malloc(count * sizeof *mine), all[4 * EACH];
  MPI_Alltoallv(keys, out, from, MPI_INT, mine, in, to, MPI_INT, MPI_COMM_WORLD);
  qsort(mine, count, sizeof(int), ascending);
  MPI_Allgather(&count, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
  for (int r = 1; r < n; r++) to[r] = to[r - 1] + in[r - 1];
  MPI_Allgatherv(mine, count, MPI_INT, all, in, to, MPI_INT, MPI_COMM_WORLD);
  if (me == 2) {
    printf("buckets %d %d %d %d\n", in[0], in[1], in[2], in[3]);
    for (int i = 0; i < n * EACH; i++) printf("%5d%s", all[i], i % 20 == 19 ? "\n" : "");
  }
  free(mine);
  MPI_Finalize();
  return 0;
}
