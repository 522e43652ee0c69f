/* 4 ranks. Each rank ends up with its own bins of the total. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int bins[12] = {0}, counts[4] = {1, 2, 4, 5}, places[4] = {0, 1, 3, 7}, mine[5], block[3], all[12], again[12];
  for (int i = 0; i < 200; i++) bins[(i * i + me * i) % 97 % 12]++;
  MPI_Reduce_scatter(bins, mine, counts, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Reduce_scatter_block(bins, block, 3, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
  MPI_Gatherv(mine, counts[me], MPI_INT, all, counts, places, MPI_INT, 1, MPI_COMM_WORLD);
  MPI_Gather(block, 3, MPI_INT, again, 3, MPI_INT, 1, MPI_COMM_WORLD);
  for (int i = 0; me == 1 && i < 12; i++) printf("bin %2d: %3d, at most %d on a rank\n", i, all[i], again[i]);
  MPI_Finalize();
  return 0;
}
