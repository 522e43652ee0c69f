/* 4 ranks. The sieve of Eratosthenes; an exclusive scan numbers the primes. */
#include <mpi.h>
#include <stdio.h>

enum { EACH = 250 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int low = 2 + me * EACH, count = 0, before = 0, through, facts[3], all[4][3];
  char struck[EACH] = {0};
  for (int prime = 2; prime * prime < 2 + n * EACH;) {
    for (int i = 0; i < EACH; i++) struck[i] |= low + i > prime && (low + i) % prime == 0;
    if (me == 0)
      while (struck[++prime - 2]) {}
    MPI_Bcast(&prime, 1, MPI_INT, 0, MPI_COMM_WORLD);
  }
  for (int i = 0; i < EACH; i++) count += !struck[i];
  MPI_Exscan(&count, &before, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Scan(&count, &through, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  facts[0] = low, facts[1] = me ? before : 0, facts[2] = through;
  MPI_Gather(facts, 3, MPI_INT, all, 3, MPI_INT, 0, MPI_COMM_WORLD);
  for (int r = 0; me == 0 && r < n; r++) printf("from %d: primes %d to %d\n", all[r][0], all[r][1] + 1, all[r][2]);
  MPI_Finalize();
  return 0;
}
