/* 4 ranks. Puts, gets and sums between fences. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int cells[8] = {0}, out[2] = {me + 1, 10 * (me + 1)}, seen[8], right = (me + 1) % n;
  MPI_Datatype alternate;
  MPI_Type_vector(2, 1, 2, MPI_INT, &alternate);
  MPI_Type_commit(&alternate);
  MPI_Win win;
  MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  MPI_Put(out, 2, MPI_INT, right, 1, 1, alternate, win);
  MPI_Accumulate(out, 2, MPI_INT, 1, 4, 2, MPI_INT, MPI_SUM, win);
  MPI_Accumulate(&me, 1, MPI_INT, 1, 7, 1, MPI_INT, MPI_MAX, win);
  MPI_Win_fence(0, win);
  MPI_Get(seen, 8, MPI_INT, right, 0, 8, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  for (int i = 0; me == 0 && i < 8; i++) printf("here %d, next door %d\n", cells[i], seen[i]);
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
