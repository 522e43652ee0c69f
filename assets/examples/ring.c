#include "iRCCE.h"

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();
  int n = RCCE_num_ues();
  int next = (me + 1) % n;
  int prev = (me + n - 1) % n;

  int sum = 0;
  char *token = (char *)&sum;
  if (me == 0) {
    RCCE_send(token, 4, next);
    RCCE_recv(token, 4, prev);
    printf("Sum of ranks: %d\n", sum);
  } else {
    RCCE_recv(token, 4, prev);
    sum += me;
    RCCE_send(token, 4, next);
  }

  RCCE_finalize();
  return 0;
}
