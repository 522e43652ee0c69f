/* 4 ranks. A halo exchange with post, start, complete and wait. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { EACH = 3 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  double *u, all[4 * EACH];
  int sides[2] = {(me + n - 1) % n, (me + 1) % n};
  MPI_Alloc_mem((EACH + 2) * sizeof *u, MPI_INFO_NULL, &u);
  for (int i = 0; i < EACH + 2; i++) u[i] = me == 1 && i == 2 ? 729 : 0;
  MPI_Win win;
  MPI_Group world, neighbours;
  MPI_Win_create(u, (EACH + 2) * sizeof *u, sizeof *u, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_get_group(win, &world);
  MPI_Group_incl(world, 2, sides, &neighbours);
  for (int step = 0; step < 6; step++) {
    MPI_Win_post(neighbours, 0, win);
    MPI_Win_start(neighbours, 0, win);
    MPI_Put(&u[1], 1, MPI_DOUBLE, sides[0], EACH + 1, 1, MPI_DOUBLE, win);
    MPI_Put(&u[EACH], 1, MPI_DOUBLE, sides[1], 0, 1, MPI_DOUBLE, win);
    MPI_Win_complete(win);
    MPI_Win_wait(win);
    for (int i = 0; i < EACH; i++) all[i] = (u[i] + u[i + 1] + u[i + 2]) / 3;
    memcpy(u + 1, all, EACH * sizeof *u);
  }
  MPI_Gather(u + 1, EACH, MPI_DOUBLE, all, EACH, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  for (int i = 0; me == 0 && i < n * EACH; i++) printf("%g%c", all[i], i == n * EACH - 1 ? '\n' : ' ');
  MPI_Win_free(&win);
  MPI_Free_mem(u);
  MPI_Finalize();
  return 0;
}
