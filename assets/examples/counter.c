#define GORY
#include "RCCE.h"

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  volatile int *count =
      (int *)RCCE_shmalloc(32);

  RCCE_acquire_lock(0);
  *count = *count + 1;
  RCCE_shflush();
  RCCE_release_lock(0);

  RCCE_barrier(&RCCE_COMM_WORLD);
  if (RCCE_ue() == 0)
    printf("Count: %d\n", *count);
  RCCE_finalize();
  return 0;
}
