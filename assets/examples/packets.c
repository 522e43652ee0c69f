#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

char hi[4], A[8], B[300], C[1000];
char D[100000];
char *at[] = {hi, A, B, C, D};
int size[] = {4, 8, 300, 1000, 100000};

int main(int argc, char **argv) {
  int me;
  nm_session_t s;
  nm_gate_t g;
  nm_sr_request_t r[5];
  nm_launcher_init(&argc, argv);
  nm_session_open(&s, "packets");
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(me == 0, &g);

  if (me == 0) {
    for (int i = 0; i < 5; i++)
      nm_sr_isend(s, g, i, at[i], size[i],
                  &r[i]);
    for (int i = 0; i < 5; i++)
      nm_sr_swait(s, &r[i]);
  } else if (me == 1) {
    for (int i = 0; i < 5; i++)
      nm_sr_recv(s, g, i, at[i], size[i]);
    printf("All five are here\n");
  }

  nm_session_close(s);
  nm_launcher_exit();
  return 0;
}
