#include <stdio.h>
#include "RCCE.h"

/* Points into shared memory. */
int *count;
/* Each core has its own of these. */
int amount = 1, total;

void add_one(void) {
  RCCE_acquire_lock(0);
  int seen = *count;
  *count = seen + amount;
  RCCE_release_lock(0);
}

/* Every core starts here. */
int main(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  count = (int *)RCCE_shmalloc(32);

  add_one();

  /* Wait until all have added. */
  RCCE_barrier(&RCCE_COMM_WORLD);
  if (RCCE_ue() == 0) {
    total = *count;
    printf("The count is %d\n", total);
  }
  return RCCE_finalize();
}
