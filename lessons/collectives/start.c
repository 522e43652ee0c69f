#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
int me, size, table[1000];

/* Gives every rank the table of rank 0. */
void share(void) {
  if (me == 0)
    for (int r = 1; r < size; r++)
      MPI_Send(table, 1000, MPI_INT, r, 0,
               WORLD);
  else
    MPI_Recv(table, 1000, MPI_INT, 0, 0,
             WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  MPI_Comm_size(WORLD, &size);
  if (me == 0) table[999] = 5;
  share();

  int mine = me * table[999], sum;
  MPI_Reduce(&mine, &sum, 1, MPI_INT,
             MPI_SUM, 0, WORLD);
  if (me == 0) printf("Sum: %d\n", sum);
  MPI_Finalize();
  return 0;
}
