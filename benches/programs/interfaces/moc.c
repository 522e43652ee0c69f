/* Round a ring, AT_ONCE messages together. */
#include <moc.h>

MOC_Request sends[AT_ONCE];
int out[AT_ONCE][8], in[8];

int main(int argc, char **argv) {
  int me, n;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(MOC_COMM_WORLD, &me);
  MOC_Comm_size(MOC_COMM_WORLD, &n);
  for (int round = 0; round < MESSAGES / (n * AT_ONCE); round++) {
    for (int i = 0; i < AT_ONCE; i++) {
      MOC_Issend(out[i], 8, MOC_INT, (me + 1) % n, 0, MOC_COMM_WORLD, &sends[i]);
      MOC_Recv(in, 8, MOC_INT, (me + n - 1) % n, 0, MOC_COMM_WORLD, MOC_STATUS_IGNORE);
    }
    for (int i = 0; i < AT_ONCE; i++) MOC_Wait(&sends[i], MOC_STATUS_IGNORE);
  }
  return MOC_Finalize();
}
