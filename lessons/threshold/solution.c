#include <stdio.h>
#include <imoc.h>
#define ALL MOC_COMM_WORLD

int table[1024], copy[1024];
uint64_t ea; /* where rank 3's table is */

void on_ppe(void) {
  IMOC_get(copy, ea, 128);
  IMOC_get(copy, ea, 1024);
  IMOC_put(copy, ea, 1024);

  /* The whole table at once. */
  IMOC_get(copy, ea, sizeof copy);
  printf("Last entry: %d\n", copy[1023]);
}

int main(int argc, char **argv) {
  int me;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(ALL, &me);
  if (me == 3) {
    table[1023] = 42;
    ea = IMOC_ea(table);
    MOC_Send(&ea, 8, MOC_BYTE, 0, 1, ALL);
    /* Stay until the PPE is done. */
    MOC_Recv(0, 0, MOC_BYTE, 0, 2, ALL,
             MOC_STATUS_IGNORE);
  } else if (me == 0) {
    MOC_Recv(&ea, 8, MOC_BYTE, 3, 1, ALL,
             MOC_STATUS_IGNORE);
    on_ppe();
    MOC_Send(0, 0, MOC_BYTE, 3, 2, ALL);
  }
  return MOC_Finalize();
}
