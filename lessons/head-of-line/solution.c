#include <stdio.h>
#include "iRCCE.h"

/* The busy worker. No peeking, boss! */
#ifndef BUSY
#define BUSY 1
#endif

char job[3][256] = {"", "red", "blue"};

void boss(void) {
  char ask1[32], ask2[32];
  iRCCE_RECV_REQUEST r1, r2;
  iRCCE_irecv(ask1, 32, 1, &r1);
  iRCCE_irecv(ask2, 32, 2, &r2);
  while (!r1.finished && !r2.finished)
    iRCCE_irecv_push();

  int first = r1.finished ? 1 : 2;
  int last = 3 - first;
  RCCE_send(job[first], 256, first);
  iRCCE_irecv_wait(NULL); /* both asks */
  RCCE_send(job[last], 256, last);
}

void worker(int me) {
  char in[256];
  if (me == BUSY) /* 40 µs of work */
    while (RCCE_wtime() < 40e-6) {}
  char ask[32] = "I am free";
  RCCE_send(ask, 32, 0);
  RCCE_recv(in, 256, 0);
  printf("Core %d paints %s\n", me, in);
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();
  if (RCCE_ue() == 0) boss();
  else worker(RCCE_ue());
  RCCE_finalize();
  return 0;
}
