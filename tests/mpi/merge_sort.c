/* 7 ranks. Runs of unknown length climb a tree, and are probed for their size. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int count = me * 3 % 5, *keys = malloc((count + 1) * sizeof *keys);
  for (int i = 0; i < count; i++) keys[i] = (me * 31 + i * 17) % 40;
  for (int step = 1; step < n; step *= 2) {
    if (me % (2 * step)) {
      MPI_Send(keys, count, MPI_INT, me - step, step, MPI_COMM_WORLD);
      break;
    }
    if (me + step >= n) continue;
    MPI_Status status;
    int more;
    MPI_Probe(MPI_ANY_SOURCE, step, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_INT, &more);
    keys = realloc(keys, (count + more + 1) * sizeof *keys);
    MPI_Recv(keys + count, more, MPI_INT, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    qsort(keys, count += more, sizeof *keys, ascending);
  }
  for (int i = 0; me == 0 && i < count; i++) printf("%d%c", keys[i], i == count - 1 ? '\n' : ' ');
  free(keys);
  MPI_Finalize();
  return 0;
}
