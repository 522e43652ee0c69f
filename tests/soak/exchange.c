// Each rank passes messages of every protocol's size round a ring, and checks each byte it gets.

#include <mpi.h>
#include <stdio.h>

unsigned char out[20000], in[20000];

int main(int argc, char **argv) {
  int me, n, sizes[] = {1, 300, 1900, 20000}, sum = 0, total;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  for (int round = 0; round < 4; round++) {
    int size = sizes[round], left = (me + n - 1) % n;
    for (int i = 0; i < size; i++) out[i] = (i * 7 + me + round) % 251;
    MPI_Sendrecv(out, size, MPI_BYTE, (me + 1) % n, round, in, size, MPI_BYTE, MPI_ANY_SOURCE, round,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; i < size; i++) sum += in[i] == (i * 7 + left + round) % 251;
  }
  MPI_Reduce(&sum, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (me == 0) printf("%d right bytes\n", total);
  MPI_Finalize();
}
