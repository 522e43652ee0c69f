#include <stdio.h>
#include <unistd.h>
#include <nm_launcher_interface.h>
#include <nm_onesided_interface.h>

char note[8] = "nothing";
volatile int ready;

int main(int argc, char **argv) {
  int me, yes = 1;
  nm_session_t s;
  nm_onesided_t os;
  nm_gate_t peer;
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(me == 0, &peer);
  nm_session_open(&s, "one-sided");
  nm_onesided_init(s, &os);
  uintptr_t at[] = {(uintptr_t)note,
                    (uintptr_t)&ready};
  if (me == 0) {
    char text[8] = "Hello";
    nm_sr_recv(s, peer, 0, at, sizeof at);
    nm_onesided_put(os, peer, text, 8,
        at[0]);
    nm_onesided_put(os, peer, &yes, 4,
        at[1]);
    nm_onesided_fence(os, peer);
  } else if (me == 1) {
    nm_sr_send(s, peer, 0, at, sizeof at);
    while (!ready) usleep(1);
    puts(note);
  }
  nm_onesided_finalize(os);
  nm_launcher_exit();
  return 0;
}
