#include <mpi.h>

#define BYTES 1024
#define ROUNDS 4
char ball[BYTES];

void give(int to) {
  MPI_Send(ball, BYTES, MPI_BYTE, to, 0, MPI_COMM_WORLD);
}

void take(int from) {
  MPI_Recv(ball, BYTES, MPI_BYTE, from, 0, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  int me;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  for (int i = 0; i < ROUNDS; i++) {
    if (me == 0) give(1), take(1);
    if (me == 1) take(0), give(0);
  }
  return MPI_Finalize();
}
