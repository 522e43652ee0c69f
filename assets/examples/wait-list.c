#include "iRCCE.h"

iRCCE_RECV_REQUEST from[RCCE_MAXNP];
char inbox[RCCE_MAXNP][32];

void collect(int n) {
  iRCCE_WAIT_LIST list;
  iRCCE_init_wait_list(&list);
  for (int u = 1; u < n; u++) {
    iRCCE_irecv(inbox[u], 32, u,
                &from[u]);
    iRCCE_add_to_wait_list(
        &list, NULL, &from[u]);
  }
  for (int i = 1; i < n; i++) {
    iRCCE_SEND_REQUEST *s;
    iRCCE_RECV_REQUEST *r;
    iRCCE_wait_any(&list, &s, &r);
    puts(inbox[r->source]);
  }
}

void report(int me, int n) {
  volatile int left = 900 * (n - me);
  while (left > 0) left--;
  char text[32] = "";
  sprintf(text, "Core %d is done", me);
  RCCE_send(text, 32, 0);
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();
  int me = RCCE_ue();
  int n = RCCE_num_ues();

  if (me == 0) collect(n);
  else report(me, n);

  RCCE_finalize();
  return 0;
}
