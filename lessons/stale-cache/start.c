#define GORY
#include "RCCE.h"

unsigned char answer[32] = {42};
t_vcharp box; /* in core 1's MPB */
void work(void);

void await_answer(void) { /* core 1 */
  while (*box == 0) {
  }
  printf("Got %d\n", *box);
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  box = RCCE_malloc(32);

  if (RCCE_ue() == 0) {
    RCCE_put(box, answer, 32, 1);
  } else {
    work();
    await_answer();
  }

  RCCE_finalize();
  return 0;
}

void work(void) {
  volatile int left = 400;
  while (left > 0) left--;
}
