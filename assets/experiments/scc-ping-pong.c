#include "iRCCE.h"

#define BYTES 1024
#define PIPELINED 0
#define ROUNDS 4
char ball[BYTES];

void give(int to) {
  if (PIPELINED) iRCCE_send(ball, BYTES, to);
  else RCCE_send(ball, BYTES, to);
}

void take(int from) {
  if (PIPELINED) iRCCE_recv(ball, BYTES, from);
  else RCCE_recv(ball, BYTES, from);
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();
  int me = RCCE_ue();
  for (int i = 0; i < ROUNDS; i++) {
    if (me == 0) give(1), take(1);
    if (me == 1) take(0), give(0);
  }
  return RCCE_finalize();
}
