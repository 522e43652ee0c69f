#include <stdio.h>
#include "RCCE.h"

#ifndef SIZE /* a multiple of 4,096 */
#define SIZE 16384
#endif
unsigned char data[SIZE];
int me, cores;

enum { PIECE = 2048, FAN = 2 };
RCCE_FLAG full, taken[FAN];
t_vcharp box;

void await(RCCE_FLAG *flag) {
  RCCE_wait_until(*flag, RCCE_FLAG_SET);
  RCCE_flag_write(flag, RCCE_FLAG_UNSET,
                  me);
}

void take(unsigned char *piece) {
  int parent = (me - 1) / FAN;
  await(&full);
  RCCE_get(piece, box, PIECE, parent);
  RCCE_flag_write(&taken[(me - 1) % FAN],
                  RCCE_FLAG_SET, parent);
}

/* One put serves all the children. */
void give(unsigned char *piece) {
  int first = FAN * me + 1;
  int children = cores - first;
  if (children <= 0) return;
  if (children > FAN) children = FAN;

  RCCE_put(box, piece, PIECE, me);
  for (int k = 0; k < children; k++)
    RCCE_flag_write(&full, RCCE_FLAG_SET,
                    first + k);
  for (int k = 0; k < children; k++)
    await(&taken[k]);
}

/* Gives every core the data of core 0. */
void broadcast(void) {
  RCCE_flag_alloc(&full);
  for (int k = 0; k < FAN; k++)
    RCCE_flag_alloc(&taken[k]);
  box = RCCE_malloc(PIECE);

  for (int i = 0; i < SIZE; i += PIECE) {
    if (me > 0) take(data + i);
    give(data + i);
  }
}

/* Marks the data, and checks it. */
int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  me = RCCE_ue();
  cores = RCCE_num_ues();
  if (me == 0)
    for (int i = 0; i < SIZE; i += 256)
      data[i] = 1 + i / 256 % 255;

  broadcast();

  for (int i = 0; i < SIZE; i += 256)
    if (data[i] != 1 + i / 256 % 255) {
      printf("Byte %d is wrong\n", i);
      return 1;
    }
  puts("All there");
  return RCCE_finalize();
}
