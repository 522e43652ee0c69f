#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <nm_launcher_interface.h>
#include <nm_coll_dynamic_interface.h>

int main(int argc, char **argv) {
  int me, nodes, to[64];
  nm_session_t s;
  struct nm_data_s data;
  int size = 256;
  if (argc > 1) size = atoi(argv[1]);
  char *block = calloc(size, 1);
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_launcher_get_size(&nodes);
  nm_session_open(&s, "multicast");
  nm_coll_dynamic_init(s);
  if (me == 0) {
    for (int i = 1; i < nodes; i++)
      to[i - 1] = i;
    nm_data_contiguous_build(&data,
        block, size);
    nm_coll_dynamic_send(s, to, NULL,
        nodes - 1, 0, &data);
  } else {
    /* These nodes ask late. */
    if (me % 8 == 4) usleep(60);
    nm_sr_recv(s, NM_ANY_GATE, 0,
        block, size);
  }
  free(block);
  nm_coll_dynamic_shutdown(s);
  nm_launcher_exit();
  return 0;
}
