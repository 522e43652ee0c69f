/* 6 ranks. Every built-in operation, on several types. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  MPI_Op ops[] = {MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_LAND, MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR};
  for (int i = 0; i < 10; i++) {
    short s = me * 3 - 7;
    unsigned u = 0x80000001u + me * 6;
    long l[2] = {me % 3, (1L << 33 + me) >> i % 2 * 33};
    float f = me - 2.5f;
    long double x = me + 0.25L;
    MPI_Allreduce(MPI_IN_PLACE, &s, 1, MPI_SHORT, ops[i], MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &u, 1, MPI_UNSIGNED, ops[i], MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, l, 2, MPI_LONG, ops[i], MPI_COMM_WORLD);
    if (i < 4) MPI_Allreduce(MPI_IN_PLACE, &f, 1, MPI_FLOAT, ops[i], MPI_COMM_WORLD);
    if (i < 4) MPI_Allreduce(MPI_IN_PLACE, &x, 1, MPI_LONG_DOUBLE, ops[i], MPI_COMM_WORLD);
    if (me == 0) printf("%d %x %ld %ld %g %Lg\n", s, u, l[0], l[1], f, x);
  }
  struct { float value; int rank; } pairs[2] = {{me % 3, me}, {-me * 0.5f, me}}, best[2];
  MPI_Reduce(pairs, best, 2, MPI_FLOAT_INT, MPI_MAXLOC, 0, MPI_COMM_WORLD);
  if (me == 0) printf("%g at %d, %g at %d\n", best[0].value, best[0].rank, best[1].value, best[1].rank);
  MPI_Finalize();
  return 0;
}
