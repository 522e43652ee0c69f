#include <stdio.h>
#include <imoc.h>
#include <spu_mfcio.h>

int matrix[4][4], diagonal[4][4];
mfc_list_element_t list[4];

void on_spe(void) {
  uint32_t ea = spu_read_in_mbox();
  uint32_t sum = 0;
  for (int i = 0; i < 4; i++) {
    list[i].size = sizeof(int);
    list[i].eal = ea + 5 * 4 * i;
  }
  mfc_getl(diagonal, 0, list,
           sizeof list, 3, 0, 0);
  mfc_write_tag_mask(1 << 3);
  mfc_read_tag_status_all();
  /* Each keeps its place in 16 bytes. */
  for (int i = 0; i < 4; i++)
    sum += diagonal[i][i];
  spu_write_out_mbox(sum);
}

void on_ppe(void) {
  uint32_t word = IMOC_ea(matrix);
  for (int i = 0; i < 16; i++)
    matrix[i / 4][i % 4] = i;
  spe_in_mbox_write(1, &word, 1,
                  SPE_MBOX_ALL_BLOCKING);
  while (!spe_out_mbox_read(1, &word, 1))
    continue;
  printf("Trace: %u\n", word);
}

int main(int argc, char **argv) {
  int me;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(MOC_COMM_WORLD, &me);
  if (me == 0) on_ppe();
  if (me == 1) on_spe();
  return MOC_Finalize();
}
