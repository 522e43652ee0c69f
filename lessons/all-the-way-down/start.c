#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

nm_session_t s;
nm_gate_t g; /* the other node */
char note[200];
int stamp;

void sender(void) {
  sprintf(note, "Hello");
  stamp = 42;
  nm_sr_send(s, g, 1, note, 200);
}

void receiver(void) {
  nm_sr_recv(s, g, 1, note, 200);
  printf("%s at %d\n", note, stamp);
}

int main(int argc, char **argv) {
  int me;
  nm_launcher_init(&argc, argv);
  nm_session_open(&s, "lesson");
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(1 - me, &g);
  if (me == 0) sender();
  else receiver();
  nm_session_close(s);
  nm_launcher_exit();
  return 0;
}
