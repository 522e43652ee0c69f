/* The less common forms of sends, collectives, groups and windows. Run with -n 3. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
#define WAIT(call) (call, MPI_Wait(&request, MPI_STATUS_IGNORE))

static int me;
static MPI_Request request;

static void ready_and_persistent_sends(void) {
  static char space[2 * (MPI_BSEND_OVERHEAD + 4)];
  int got[3] = {0}, sent[3] = {1, 2, 3}, size;
  void *detached;
  MPI_Request receives[3];
  for (int i = 0; i < 3; i++) MPI_Irecv(got + i, 1, MPI_INT, (me + 2) % 3, i, WORLD, receives + i);
  MPI_Buffer_attach(space, sizeof space);
  MPI_Barrier(WORLD);
  WAIT(MPI_Irsend(sent, 1, MPI_INT, (me + 1) % 3, 0, WORLD, &request));
  MPI_Rsend_init(sent + 1, 1, MPI_INT, (me + 1) % 3, 1, WORLD, &request);
  WAIT(MPI_Start(&request));
  MPI_Request_free(&request);
  MPI_Bsend_init(sent + 2, 1, MPI_INT, (me + 1) % 3, 2, WORLD, &request);
  WAIT(MPI_Start(&request));
  MPI_Request_free(&request);
  for (int done = 0; !done;) MPI_Request_get_status(receives[2], &done, MPI_STATUS_IGNORE);
  MPI_Waitall(3, receives, MPI_STATUSES_IGNORE);
  MPI_Buffer_detach(&detached, &size);
  assert(got[0] == 1 && got[1] == 2 && got[2] == 3);
}

static void collectives_that_do_not_block(void) {
  int mine = me + 1, one = 0, all[3], out[3] = {me, 10 + me, 20 + me};
  int ones[3] = {1, 1, 1}, backwards[3] = {2, 1, 0};
  WAIT(MPI_Iallgather(&mine, 1, MPI_INT, all, 1, MPI_INT, WORLD, &request));
  assert(all[0] == 1 && all[2] == 3);
  WAIT(MPI_Iallgatherv(&mine, 1, MPI_INT, all, ones, backwards, MPI_INT, WORLD, &request));
  assert(all[0] == 3 && all[2] == 1);
  WAIT(MPI_Igather(out + 1, 1, MPI_INT, all, 1, MPI_INT, 1, WORLD, &request));
  assert(me != 1 || all[2] == 12);
  WAIT(MPI_Iscatterv(out, ones, backwards, MPI_INT, &one, 1, MPI_INT, 1, WORLD, &request));
  assert(one == 21 - 10 * me);
  WAIT(MPI_Ialltoall(out, 1, MPI_INT, all, 1, MPI_INT, WORLD, &request));
  assert(all[2] == 10 * me + 2);
  WAIT(MPI_Iscan(&mine, &one, 1, MPI_INT, MPI_SUM, WORLD, &request));
  assert(one == mine * (mine + 1) / 2);
  WAIT(MPI_Ireduce_scatter_block(out, &one, 1, MPI_INT, MPI_SUM, WORLD, &request));
  assert(one == 30 * me + 3);
}

static void a_window_tested_until_its_origins_are_done(void) {
  int cell = 0, mine = me + 1, root = 0, size;
  MPI_Win window;
  MPI_Group world, target, origins;
  MPI_Comm_group(WORLD, &world);
  MPI_Group_incl(world, 1, &root, &target);
  MPI_Group_excl(world, 1, &root, &origins);
  MPI_Group_size(origins, &size);
  assert(size == 2);
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, WORLD, &window);
  if (me == 0) {
    MPI_Win_post(origins, 0, window);
    for (int done = 0; !done;) MPI_Win_test(window, &done);
    assert(cell == 5);
  } else {
    MPI_Win_start(target, 0, window);
    MPI_Accumulate(&mine, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, window);
    MPI_Win_complete(window);
  }
  MPI_Barrier(WORLD);
  MPI_Win_lock_all(0, window);
  if (me == 1) WAIT(MPI_Rput(&mine, 1, MPI_INT, 2, 0, 1, MPI_INT, window, &request));
  MPI_Win_flush_local_all(window);
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
  assert(me != 2 || cell == 2);
  MPI_Group_free(&origins);
  assert(origins == MPI_GROUP_NULL);
}

int main(int argc, char **argv) {
  int provided, asked;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SINGLE, &provided);
  MPI_Query_thread(&asked);
  assert(provided == asked && MPI_Wtick() > 0);
  MPI_Comm_rank(WORLD, &me);
  ready_and_persistent_sends();
  collectives_that_do_not_block();
  a_window_tested_until_its_origins_are_done();
  if (me == 0) puts("done");
  return MPI_Finalize();
}
