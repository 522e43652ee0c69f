#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <nm_launcher_interface.h>
#include <nm_coll_dynamic_interface.h>

enum { TAG = 9, N = 4096 };
nm_session_t s;
char block[N];

void root(void) {
  int to[]   = {1, 2, 3, 4, 5, 6, 7};
  int prio[] = {0, 6, 5, 4, 3, 2, 1};
  struct nm_data_s data;
  strcpy(block, "tile (3, 4)");
  nm_data_contiguous_build(&data,
      block, N);
  nm_coll_dynamic_send(s, to, prio, 7,
      TAG, &data);
}

void recipient(int me) {
  if (me == 1) usleep(40); /* busy */
  nm_sr_recv(s, NM_ANY_GATE, TAG,
      block, N);
  if (me == 7)
    printf("7 has %s\n", block);
}

int main(int argc, char **argv) {
  int me;
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_session_open(&s, "lesson");
  nm_coll_dynamic_init(s);
  if (me == 0) root();
  else recipient(me);
  nm_coll_dynamic_shutdown(s);
  nm_launcher_exit();
  return 0;
}
