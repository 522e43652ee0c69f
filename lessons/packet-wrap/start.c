#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

nm_session_t s;
nm_gate_t g; /* the other node */
char A[8], B[300], C[1000];

void sender(void) {
  nm_sr_request_t r;
  A[0] = 'a', B[0] = 'b', C[0] = 'c';
  nm_sr_send(s, g, 1, A, 8);
  nm_sr_send(s, g, 2, B, 300);
  nm_sr_isend(s, g, 3, C, 1000, &r);
  C[0] = 'd'; /* the next message */
  nm_sr_swait(s, &r);
  nm_sr_send(s, g, 3, C, 1000);
}

void receiver(void) {
  nm_sr_recv(s, g, 1, A, 8);
  nm_sr_recv(s, g, 2, B, 300);
  nm_sr_recv(s, g, 3, C, 1000);
  printf("%c%c%c", A[0], B[0], C[0]);
  nm_sr_recv(s, g, 3, C, 1000);
  printf("%c\n", C[0]);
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
