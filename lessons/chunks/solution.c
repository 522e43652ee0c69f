#include <stdio.h>
#include "iRCCE.h"

#define SIZE 20000
char data[SIZE];
void fill(void), report(void);

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();

  if (RCCE_ue() == 0) {
    fill();
    iRCCE_send(data, SIZE, 1);
  } else {
    iRCCE_recv(data, SIZE, 0);
    report();
  }

  RCCE_finalize();
  return 0;
}

/* Marks every 1000th byte: 1, 2, 3... */
void fill(void) {
  for (int i = 0; i < SIZE; i += 1000)
    data[i] = 1 + i / 1000;
}

void report(void) {
  int sum = 0;
  for (int i = 0; i < SIZE; i += 1000)
    sum += data[i];
  printf("The marks add up to %d\n", sum);
}
