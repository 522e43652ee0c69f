#include "iRCCE.h"

void work(int amount) {
  volatile int done = 0;
  while (done < amount) done++;
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();

  work(100 * (me + 1));
  RCCE_barrier(&RCCE_COMM_WORLD);

  printf("Core %d goes on\n", me);
  RCCE_finalize();
  return 0;
}
