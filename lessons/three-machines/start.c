#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
enum { DATA, COUNT };
int data[1000], count;

void sender(void) {
  count = 1000;
  data[999] = 42;
  MPI_Send(data, 1000, MPI_INT, 1, DATA,
           WORLD);
  MPI_Send(&count, 1, MPI_INT, 1, COUNT,
           WORLD);
}

void receiver(void) {
  MPI_Recv(&count, 1, MPI_INT, 0, COUNT,
           WORLD, MPI_STATUS_IGNORE);
  MPI_Recv(data, 1000, MPI_INT, 0, DATA,
           WORLD, MPI_STATUS_IGNORE);
  printf("Last: %d\n", data[count - 1]);
}

int main(int argc, char **argv) {
  int me;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  if (me == 0) sender();
  if (me == 1) receiver();
  MPI_Finalize();
  return 0;
}
