/* Every rank sends four ints to every other. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n, out[4 * 64] = {0}, in[4 * 64];
  long sum = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  for (int round = 0; round <= MESSAGES / (n * (n - 1)); round++) {
    out[0] = me + round;
    MPI_Alltoall(out, 4, MPI_INT, in, 4, MPI_INT, MPI_COMM_WORLD);
    sum += in[4 * (round % n)];
  }
  if (me == 0) printf("%ld\n", sum);
  return MPI_Finalize();
}
