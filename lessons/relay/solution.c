#include <stdio.h>
#include "RCCE.h"

enum { PIECE = 2048, PIECES = 4 };
unsigned char data[PIECES][PIECE];
t_vcharp box;
RCCE_FLAG full, taken;
int me, last;

void await(RCCE_FLAG *flag) {
  RCCE_wait_until(*flag, RCCE_FLAG_SET);
  RCCE_flag_write(flag, RCCE_FLAG_UNSET,
                  me);
}

void give(int p) {
  RCCE_put(box, data[p], PIECE, me);
  RCCE_flag_write(&full, RCCE_FLAG_SET,
                  me + 1);
  await(&taken);
}

void take(int p) {
  await(&full);
  RCCE_get(data[p], box, PIECE, me - 1);
  RCCE_flag_write(&taken, RCCE_FLAG_SET,
                  me - 1);
}

void relay(void) {
  for (int p = 0; p < PIECES; p++) {
    if (me > 0) take(p);
    if (me < last) give(p);
  }
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  me = RCCE_ue();
  last = RCCE_num_ues() - 1;
  RCCE_flag_alloc(&full);
  RCCE_flag_alloc(&taken);
  box = RCCE_malloc(PIECE);

  if (me == 0)
    for (int p = 0; p < PIECES; p++)
      data[p][0] = 'a' + p;
  relay();
  if (me == last)
    printf("Got %c%c%c%c\n",
           data[0][0], data[1][0],
           data[2][0], data[3][0]);
  return RCCE_finalize();
}
