/* 5 ranks. Neighbours merge and split, with synchronous sends. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EACH = 6 };

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int all[5 * EACH], keys[2 * EACH];
  for (int i = 0; i < n * EACH; i++) all[i] = (i * 37 + 11) % 53;
  MPI_Scatter(all, EACH, MPI_INT, keys, EACH, MPI_INT, 0, MPI_COMM_WORLD);
  for (int phase = 0; phase <= n; phase++) {
    int partner = (phase + me) % 2 ? me - 1 : me + 1;
    if (partner < 0 || partner == n) continue;
    if (me < partner) MPI_Ssend(keys, EACH, MPI_INT, partner, phase, MPI_COMM_WORLD);
    MPI_Recv(keys + EACH, EACH, MPI_INT, partner, phase, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (me > partner) MPI_Ssend(keys, EACH, MPI_INT, partner, phase, MPI_COMM_WORLD);
    qsort(keys, 2 * EACH, sizeof(int), ascending);
    if (me > partner) memcpy(keys, keys + EACH, EACH * sizeof(int));
  }
  MPI_Gather(keys, EACH, MPI_INT, all, EACH, MPI_INT, 0, MPI_COMM_WORLD);
  for (int i = 0; me == 0 && i < n * EACH; i++) printf("%d%c", all[i], i % EACH == EACH - 1 ? '\n' : ' ');
  MPI_Finalize();
  return 0;
}
