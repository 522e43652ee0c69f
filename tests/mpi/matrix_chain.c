/* 7 ranks. An operation that does not commute. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

static void multiply(void *in, void *inout, int *len, MPI_Datatype *type) {
  for (long *a = in, *b = inout, i = 0; i < *len; i++, a += 4, b += 4) {
    long c[4];
    for (int k = 0; k < 4; k++) c[k] = a[k & 2] * b[k & 1] + a[k | 1] * b[k | 2];
    memcpy(b, c, sizeof c);
  }
}

static void show(long *m) { printf("%ld %ld / %ld %ld\n", m[0], m[1], m[2], m[3]); }

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  MPI_Datatype matrix;
  MPI_Type_contiguous(4, MPI_LONG, &matrix);
  MPI_Type_commit(&matrix);
  MPI_Op op;
  MPI_Op_create(multiply, 0, &op);
  long mine[4] = {me + 1, 1, 1, me % 2}, at_root[4], everywhere[4];
  MPI_Reduce(mine, at_root, 1, matrix, op, 3, MPI_COMM_WORLD);
  MPI_Allreduce(mine, everywhere, 1, matrix, op, MPI_COMM_WORLD);
  if (me == 3) {
    show(at_root), show(everywhere);
    MPI_Reduce_local(mine, at_root, 1, matrix, op);
    show(at_root);
  }
  MPI_Finalize();
  return 0;
}
