#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

nm_session_t s;
nm_gate_t g; /* the other node */
char out[100000], in[100000];

/* Both nodes call this. */
void swap(int me, int size) {
  out[size - 1] = 'a' + me;
  nm_sr_send(s, g, 1, out, size);
  nm_sr_recv(s, g, 1, in, size);
  printf("%d bytes from %c\n", size,
         in[size - 1]);
}

int main(int argc, char **argv) {
  int me;
  nm_launcher_init(&argc, argv);
  nm_session_open(&s, "lesson");
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(1 - me, &g);
  swap(me, 1000);
  swap(me, 100000);
  nm_session_close(s);
  nm_launcher_exit();
  return 0;
}
