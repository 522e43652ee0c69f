#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_onesided_interface.h>

enum { WHERE, DONE };
nm_session_t s;
nm_onesided_t os;
nm_gate_t peer;
int box = 7;

void origin(void) {
  uintptr_t there;
  int value;
  nm_sr_recv(s, peer, WHERE, &there, 8);
  nm_onesided_get(os, peer, &value, 4,
      there);
  value = value * 6;
  nm_onesided_put(os, peer, &value, 4,
      there);
  nm_onesided_fence(os, peer);
  nm_sr_send(s, peer, DONE, NULL, 0);
}

void target(void) {
  uintptr_t here = (uintptr_t)&box;
  nm_sr_send(s, peer, WHERE, &here, 8);
  nm_sr_recv(s, peer, DONE, NULL, 0);
  printf("box holds %d\n", box);
}

int main(int argc, char **argv) {
  int me;
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(1 - me, &peer);
  nm_session_open(&s, "lesson");
  nm_onesided_init(s, &os);
  if (me == 0) origin();
  else target();
  nm_onesided_finalize(os);
  nm_launcher_exit();
  return 0;
}
