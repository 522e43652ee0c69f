/* 5 ranks. Tasks are drawn from a shared counter, and results are added under a lock. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  long *shared, one = 1, task, sum = 0, old, nobody = 0, mine = me + 1;
  MPI_Win win;
  MPI_Win_allocate(me == 0 ? 3 * sizeof(long) : 0, sizeof(long), MPI_INFO_NULL, MPI_COMM_WORLD, &shared, &win);
  if (me == 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    shared[0] = shared[1] = shared[2] = 0;
    MPI_Win_unlock(0, win);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock_all(0, win);
  do {
    MPI_Fetch_and_op(&one, &task, MPI_LONG, 0, 0, MPI_SUM, win);
    MPI_Win_flush(0, win);
    if (task < 20) sum += task * task;
  } while (task < 20);
  MPI_Compare_and_swap(&mine, &nobody, &old, MPI_LONG, 0, 2, win);
  MPI_Win_unlock_all(win);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
  MPI_Accumulate(&sum, 1, MPI_LONG, 0, 1, 1, MPI_LONG, MPI_SUM, win);
  MPI_Win_unlock(0, win);
  int won = old == 0, winners;
  MPI_Reduce(&won, &winners, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (me == 0) {
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
    printf("%ld draws, sum of squares %ld, %d winner\n", shared[0], shared[1], winners);
    MPI_Win_unlock(0, win);
  }
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
