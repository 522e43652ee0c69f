#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
int me, size, table[500];

/* Gives every rank the table of rank 0. */
void share(void) {
  for (int d = 1; d < size; d *= 2)
    if (me < d && me + d < size)
      MPI_Send(table, 500, MPI_INT, me + d,
               0, WORLD);
    else if (me >= d && me < 2 * d)
      MPI_Recv(table, 500, MPI_INT, me - d,
               0, WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  MPI_Comm_size(WORLD, &size);
  share();
  if (me == size - 1)
    puts("The last rank is done");
  return MPI_Finalize();
}
