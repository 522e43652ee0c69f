#include <stdio.h>
#include "RCCE.h"

#define SIZE 4096
char data[SIZE];

/* Gives every core the data of core 0. */
void share(int me, int cores) {
  RCCE_bcast(data, SIZE, 0,
             RCCE_COMM_WORLD);
}

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();
  if (me == 0) data[SIZE - 1] = 42;
  share(me, RCCE_num_ues());
  printf("Ends in %d\n", data[SIZE - 1]);
  return RCCE_finalize();
}
