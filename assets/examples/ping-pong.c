#include "iRCCE.h"

#define ROUNDS 2
char ball[65536];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();
  int size = 1024;
  if (argc > 1) size = atoi(argv[1]);

  double start = RCCE_wtime();
  for (int i = 0; i < ROUNDS; i++) {
    if (me == 0) {
      RCCE_send(ball, size, 1);
      RCCE_recv(ball, size, 1);
    } else if (me == 1) {
      RCCE_recv(ball, size, 0);
      RCCE_send(ball, size, 0);
    }
  }
  double s = RCCE_wtime() - start;

  if (me == 0)
    printf("%d B one way: %.2f us\n",
           size, s * 1e6 / ROUNDS / 2);
  RCCE_finalize();
  return 0;
}
