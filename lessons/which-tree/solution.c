#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_coll_dynamic_interface.h>

enum { SIZE = 1 << 20, PIECES = 8 };
enum { PIECE = SIZE / PIECES };
nm_session_t s;
char block[SIZE];

void root(int nodes) {
  int to[64];
  for (int i = 1; i < nodes; i++)
    to[i - 1] = i;
  block[SIZE - 1] = 42;
  for (int p = 0; p < PIECES; p++) {
    struct nm_data_s data;
    nm_data_contiguous_build(&data,
        block + p * PIECE, PIECE);
    nm_coll_dynamic_send(s, to, NULL,
        nodes - 1, 0, &data);
  }
}

void recipient(void) {
  nm_sr_request_t r[PIECES];
  for (int p = 0; p < PIECES; p++)
    nm_sr_irecv(s, NM_ANY_GATE, 0,
        block + p * PIECE, PIECE, &r[p]);
  for (int p = 0; p < PIECES; p++)
    nm_sr_rwait(s, &r[p]);
}

int main(int argc, char **argv) {
  int me, nodes;
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_launcher_get_size(&nodes);
  nm_session_open(&s, "lesson");
  nm_coll_dynamic_init(s);
  if (me == 0) root(nodes);
  else recipient();
  if (me == nodes - 1)
    printf("ends in %d\n",
        block[SIZE - 1]);
  nm_coll_dynamic_shutdown(s);
  nm_launcher_exit();
  return 0;
}
