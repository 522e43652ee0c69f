#include <stdio.h>
#include <moc.h>
#define WORLD MOC_COMM_WORLD

int out[1024], in[1024];

int main(int argc, char **argv) {
  int me, n, sum;
  MOC_Request sent;
  MOC_Init(&argc, &argv);
  MOC_Comm_rank(WORLD, &me);
  MOC_Comm_size(WORLD, &n);

  out[0] = me;
  MOC_Issend(out, 1024, MOC_INT,
             (me + 1) % n, 5, WORLD,
             &sent);
  MOC_Recv(in, 1024, MOC_INT,
           MOC_ANY_SOURCE, 5, WORLD,
           MOC_STATUS_IGNORE);
  MOC_Wait(&sent, MOC_STATUS_IGNORE);

  MOC_Reduce(in, &sum, 1, MOC_INT,
             MOC_SUM, 0, WORLD);
  if (me == 0)
    printf("Sum of ranks: %d\n", sum);
  return MOC_Finalize();
}
