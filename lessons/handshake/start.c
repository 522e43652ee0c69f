#include <stdio.h>
#include "iRCCE.h"

char hello[32] = "Hello from core 0";
char in[32];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);

  if (RCCE_ue() == 0) {
    RCCE_send(hello, 32, 1);
  } else {
    RCCE_recv(in, 32, 0);
    printf("Core 1 got: %s\n", in);
  }

  RCCE_finalize();
  return 0;
}
