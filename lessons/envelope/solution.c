#include <stdio.h>
#include <moc.h>
#define WORLD MOC_COMM_WORLD

char out[64], in[64];

int main(int argc, char **argv) {
  int me;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(WORLD, &me);
  sprintf(out, "Hello from rank %d", me);

  if (me > 0) {
    int other = 3 - me;
    MOC_Request sent;
    MOC_Issend(out, 64, MOC_CHAR, other,
               7, WORLD, &sent);
    MOC_Recv(in, 64, MOC_CHAR, other, 7,
             WORLD, MOC_STATUS_IGNORE);
    MOC_Wait(&sent, MOC_STATUS_IGNORE);
    printf("Rank %d got: %s\n", me, in);
  }

  return MOC_Finalize();
}
