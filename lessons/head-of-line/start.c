#include <stdio.h>
#include "iRCCE.h"

/* The busy worker. No peeking, boss! */
#ifndef BUSY
#define BUSY 1
#endif

char job[3][256] = {"", "red", "blue"};

void boss(void) {
  iRCCE_SEND_REQUEST s1, s2;
  iRCCE_isend(job[1], 256, 1, &s1);
  iRCCE_isend(job[2], 256, 2, &s2);
  iRCCE_isend_wait(&s2);
  iRCCE_isend_wait(&s1);
}

void worker(int me) {
  char in[256];
  if (me == BUSY) /* 40 µs of work */
    while (RCCE_wtime() < 40e-6) {}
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
