#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

int out[4000], in[4000];

int main(int argc, char **argv) {
  int me, n;
  nm_session_t s;
  nm_gate_t to;
  nm_sr_request_t r;
  nm_launcher_init(&argc, argv);
  nm_session_open(&s, "shift");
  nm_launcher_get_rank(&me);
  nm_launcher_get_size(&n);
  int peer = (me + n / 2) % n;
  nm_launcher_get_gate(peer, &to);

  out[0] = me;
  nm_sr_isend(s, to, 1, out, 16000, &r);
  nm_sr_recv(s, NM_ANY_GATE, 1, in, 16000);
  nm_sr_swait(s, &r);
  if (me == 0)
    printf("Heard from node %d\n", in[0]);

  nm_session_close(s);
  nm_launcher_exit();
  return 0;
}
