#include <stdio.h>
#include <imoc.h>

#define BYTES 1024
_Alignas(16) char data[BYTES];

int main(int argc, char **argv) {
  int me;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(MOC_COMM_WORLD, &me);

  /* The SPE tells where its data is. */
  uint64_t ea = IMOC_ea(data);
  MOC_Bcast(&ea, 8, MOC_BYTE, 1, MOC_COMM_WORLD);
  if (me == 0) {
    double start = MOC_Wtime();
    IMOC_get(data, ea, BYTES);
    printf("One get takes %.3f µs\n", (MOC_Wtime() - start) * 1e6);
  }
  MOC_Barrier(MOC_COMM_WORLD);
  return MOC_Finalize();
}
