#include <stdio.h>
#include <imoc.h>
#include <spu_mfcio.h>
#define WORLD MOC_COMM_WORLD
#define SIZE 16384

char data[8][SIZE];

int main(int argc, char **argv) {
  int me;
  uint64_t ea = IMOC_ea(data);
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(WORLD, &me);
  MOC_Bcast(&ea, 8, MOC_BYTE, 1, WORLD);

  if (me > 1) {
    /* All start at the same moment. */
    while (MOC_Wtime() < 6e-6) {}
    double start = MOC_Wtime();
    for (int i = 0; i < 8; i++) {
      int tag = i % 2;
      mfc_write_tag_mask(1 << tag);
      mfc_read_tag_status_all();
      mfc_get(data[i], ea + i * SIZE,
              SIZE, tag, 0, 0);
    }
    mfc_write_tag_mask(3);
    mfc_read_tag_status_all();
    double took = MOC_Wtime() - start;
    printf("%.1f GB/s\n",
           sizeof data / took / 1e9);
  }
  return MOC_Finalize();
}
