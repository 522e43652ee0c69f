#include "iRCCE.h"

#define N 20000
char data[N];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();

  if (RCCE_ue() == 0) {
    RCCE_send(data, N, 1);
    iRCCE_send(data, N, 1);
  } else if (RCCE_ue() == 1) {
    double t0 = RCCE_wtime();
    RCCE_recv(data, N, 0);
    double t1 = RCCE_wtime();
    iRCCE_recv(data, N, 0);
    double t2 = RCCE_wtime();
    printf("Plain:     %.0f us\n",
           (t1 - t0) * 1e6);
    printf("Pipelined: %.0f us\n",
           (t2 - t1) * 1e6);
  }

  RCCE_finalize();
  return 0;
}
