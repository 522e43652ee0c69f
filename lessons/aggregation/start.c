#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

nm_session_t s;
nm_gate_t g; /* the other node */
char hi[4], A[8], B[300], C[1000];
char D[100000];
int cell[12];
nm_sr_request_t r[12];

void sender(void) {
  nm_sr_isend(s, g, 0, hi, 4, &r[0]);
  nm_sr_isend(s, g, 1, A, 8, &r[1]);
  nm_sr_isend(s, g, 2, B, 300, &r[2]);
  nm_sr_isend(s, g, 3, C, 1000, &r[3]);
  nm_sr_isend(s, g, 4, D, 100000, &r[4]);
  for (int i = 0; i < 5; i++)
    nm_sr_swait(s, &r[i]);

  for (int i = 0; i < 12; i++) {
    cell[i] = i + 1;
    nm_sr_send(s, g, 5, &cell[i], 4);
  }
}

void receiver(void) {
  int sum = 0;
  nm_sr_recv(s, g, 0, hi, 4);
  nm_sr_recv(s, g, 1, A, 8);
  nm_sr_recv(s, g, 2, B, 300);
  nm_sr_recv(s, g, 3, C, 1000);
  nm_sr_recv(s, g, 4, D, 100000);
  for (int i = 0; i < 12; i++) {
    nm_sr_recv(s, g, 5, &cell[i], 4);
    sum += cell[i];
  }
  printf("The cells add up to %d\n", sum);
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
