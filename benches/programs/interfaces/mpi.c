/* Round a ring, AT_ONCE messages together. */
#include <mpi.h>

MPI_Request requests[2 * AT_ONCE];
char out[AT_ONCE][32], in[AT_ONCE][32];

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  for (int round = 0; round < MESSAGES / (n * AT_ONCE); round++) {
    for (int i = 0; i < AT_ONCE; i++) {
      MPI_Irecv(in[i], 32, MPI_CHAR, (me + n - 1) % n, i, MPI_COMM_WORLD, &requests[2 * i]);
      MPI_Isend(out[i], 32, MPI_CHAR, (me + 1) % n, i, MPI_COMM_WORLD, &requests[2 * i + 1]);
    }
    MPI_Waitall(2 * AT_ONCE, requests, MPI_STATUSES_IGNORE);
  }
  return MPI_Finalize();
}
