#include <stdio.h>
#include "RCCE.h"

/* Points into shared memory. */
int *count;

void add_one(void) {
  int seen = *count;
  *count = seen + 1;
}

/* Every core starts here. */
int main(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  count = (int *)RCCE_shmalloc(32);

  add_one();

  /* Wait until all have added. */
  RCCE_barrier(&RCCE_COMM_WORLD);
  if (RCCE_ue() == 0)
    printf("The count is %d\n", *count);
  return RCCE_finalize();
}
