#define GORY
#include "RCCE.h"

unsigned char line[32] = {42};

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();
  t_vcharp box = RCCE_malloc(32);

  if (me == 0) {
    /* Let core 1 look first. */
    volatile int left = 100;
    while (left > 0) left--;
    RCCE_put(box, line, 32, 1);
  } else if (me == 1) {
    printf("At first: %d\n", *box);
    volatile int left = 400;
    while (left > 0) left--;
    printf("Later: %d\n", *box);
    RC_cache_invalidate();
    printf("Fresh: %d\n", *box);
  }

  RCCE_finalize();
  return 0;
}
