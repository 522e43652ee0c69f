#include <nm_launcher_interface.h>
#include <nm_coll_dynamic_interface.h>

#define BYTES 16384
char block[BYTES];

void send_to_all(nm_session_t session) {
  int nodes, to[64];
  struct nm_data_s data;
  nm_launcher_get_size(&nodes);
  for (int i = 1; i < nodes; i++) to[i - 1] = i;
  nm_data_contiguous_build(&data, block, BYTES);
  nm_coll_dynamic_send(session, to, NULL, nodes - 1, 0, &data);
}

int main(int argc, char **argv) {
  int me;
  nm_session_t session;
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_session_open(&session, "trees");
  nm_coll_dynamic_init(session);
  if (me == 0) send_to_all(session);
  else nm_sr_recv(session, NM_ANY_GATE, 0, block, BYTES);
  nm_coll_dynamic_shutdown(session);
  nm_launcher_exit();
  return 0;
}
