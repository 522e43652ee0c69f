#include <stdio.h>
#include "iRCCE.h"

#define SIZE 12000
char out[SIZE], in[SIZE];

void exchange(int other) {
  iRCCE_SEND_REQUEST s;
  iRCCE_RECV_REQUEST r;
  iRCCE_isend(out, SIZE, other, &s);
  iRCCE_irecv(in, SIZE, other, &r);
  iRCCE_isend_wait(&s);
  iRCCE_irecv_wait(&r);
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();
  int me = RCCE_ue();

  /* The last byte tells who sent it. */
  out[SIZE - 1] = 'A' + me;
  exchange(1 - me);
  printf("Core %d got %c\n",
         me, in[SIZE - 1]);

  RCCE_finalize();
  return 0;
}
