/* 6 ranks. Nobody knows who will write to it; a nonblocking barrier tells when all have. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  MPI_Request sends[2], barrier;
  int out = me + 1, heard = 0, sent = 0, over = 0, all[6];
  MPI_Issend(&out, 1, MPI_INT, (me * me + 1) % n, 0, MPI_COMM_WORLD, &sends[0]);
  MPI_Issend(&out, 1, MPI_INT, me / 2, 0, MPI_COMM_WORLD, &sends[1]);
  while (!over) {
    int waiting, value;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    if (waiting) {
      MPI_Recv(&value, 1, MPI_INT, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      heard += value;
    }
    if (sent) MPI_Test(&barrier, &over, MPI_STATUS_IGNORE);
    else {
      MPI_Testall(2, sends, &sent, MPI_STATUSES_IGNORE);
      if (sent) MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    }
  }
  MPI_Gather(&heard, 1, MPI_INT, all, 1, MPI_INT, 0, MPI_COMM_WORLD);
  for (int r = 0; me == 0 && r < n; r++) printf("rank %d heard %d\n", r, all[r]);
  MPI_Finalize();
  return 0;
}
