#include <stdio.h>
#include "RCCE.h"

#ifndef SIZE /* a multiple of 4,096 */
#define SIZE 16384
#endif
unsigned char data[SIZE];
int me, cores;

/* Gives every core the data of core 0. */
void broadcast(void) {
  RCCE_bcast((char *)data, SIZE, 0,
             RCCE_COMM_WORLD);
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
