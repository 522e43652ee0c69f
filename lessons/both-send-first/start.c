#include <stdio.h>
#include "iRCCE.h"

#define SIZE 12000
char out[SIZE], in[SIZE];

void exchange(int other) {
  RCCE_send(out, SIZE, other);
  RCCE_recv(in, SIZE, other);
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
