/* 3 ranks. Shortest paths; MPI_MINLOC breaks ties by the lower vertex. */
#include <limits.h>
#include <mpi.h>
#include <stdio.h>

enum { EACH = 4 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int distance[EACH], done[EACH] = {0};
  for (int i = 0; i < EACH; i++) distance[i] = me * EACH + i == 0 ? 0 : INT_MAX;
  for (int round = 0; round < n * EACH; round++) {
    int mine[2] = {INT_MAX, -1}, best[2];
    for (int i = 0; i < EACH; i++)
      if (!done[i] && distance[i] < mine[0]) mine[0] = distance[i], mine[1] = me * EACH + i;
    MPI_Allreduce(mine, best, 1, MPI_2INT, MPI_MINLOC, MPI_COMM_WORLD);
    if (me == 0) printf("vertex %d at %d\n", best[1], best[0]);
    if (best[1] / EACH == me) done[best[1] % EACH] = 1;
    for (int i = 0; i < EACH; i++) {
      int through = best[0] + 1 + (best[1] * 5 + (me * EACH + i) * 3) % 7;
      if (through < distance[i]) distance[i] = through;
    }
  }
  MPI_Finalize();
  return 0;
}
