/* 5 ranks. Each rank sends a line of text to rank 0. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  char line[100];
  int len;
  sprintf(line, "Greetings from %d of %d", me, n);
  if (me != 0) MPI_Send(line, strlen(line) + 1, MPI_CHAR, 0, me, MPI_COMM_WORLD);
  for (int from = 1; me == 0 && from < n; from++) {
    MPI_Status status;
    MPI_Recv(line, 100, MPI_CHAR, from, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_CHAR, &len);
    printf("%s (%d chars, source %d, tag %d)\n", line, len, status.MPI_SOURCE, status.MPI_TAG);
  }
  MPI_Finalize();
  return 0;
}
