#include <stdio.h>
#include <imoc.h>
#include <spu_mfcio.h>
#define WORLD MOC_COMM_WORLD
#ifndef BLOCKS
#define BLOCKS 6
#endif
#define SIZE 2048

long data[BLOCKS][256], buf[2][256];
uint64_t ea; /* where the PPE's data is */
long add(long *block);

void wait_for(int tag) {
  mfc_write_tag_mask(1 << tag);
  mfc_read_tag_status_all();
}

long sum_all(void) {
  long sum = 0;
  mfc_get(buf[0], ea, SIZE, 0, 0, 0);
  for (int i = 0; i < BLOCKS; i++) {
    int now = i % 2, next = 1 - now;
    if (i + 1 < BLOCKS)
      mfc_get(buf[next],
              ea + (i + 1) * SIZE,
              SIZE, next, 0, 0);
    wait_for(now);
    sum += add(buf[now]);
  }
  return sum;
}

int main(int argc, char **argv) {
  int me;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(WORLD, &me);
  if (me == 0)
    for (int i = 0; i < BLOCKS; i++)
      data[i][1] = 1 << i;
  ea = IMOC_ea(data);
  MOC_Bcast(&ea, 8, MOC_BYTE, 0, WORLD);
  if (me == 1) {
    IMOC_get(buf, ea + 8, 8);
    printf("Sum: %ld\n", sum_all());
  }
  MOC_Barrier(WORLD);
  return MOC_Finalize();
}

long add(long *block) {
  long sum = 0;
  for (int i = 0; i < 256; i++)
    sum += block[i];
  return sum;
}
