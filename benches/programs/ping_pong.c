#include "iRCCE.h"

char buffer[BYTES];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();
  for (int round = 0; round < ROUNDS; round++) {
    if (me == 0) RCCE_send(buffer, BYTES, 1), RCCE_recv(buffer, BYTES, 1);
    else RCCE_recv(buffer, BYTES, 0), RCCE_send(buffer, BYTES, 0);
  }
  return RCCE_finalize();
}
