#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD
char part[3][8] = {"", "Under", "pass"};
void work(int rank);

void collect(void) { /* rank 0 */
  char got[3][8], word[8];
  MPI_Status status;
  for (int i = 1; i <= 2; i++) {
    MPI_Recv(word, 8, MPI_CHAR,
             MPI_ANY_SOURCE, 0,
             WORLD, &status);
    sprintf(got[i], "%s", word);
  }
  printf("%s%s\n", got[1], got[2]);
}

int main(int argc, char **argv) {
  int me;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  if (me == 0) {
    collect();
  } else {
    work(me);
    MPI_Send(part[me], 8, MPI_CHAR, 0, 0,
             WORLD);
  }
  MPI_Finalize();
  return 0;
}

#ifndef SLOW
#define SLOW 2
#endif

void work(int rank) {
  volatile int left = 100;
  if (rank == SLOW) left = 1500;
  while (left > 0) left--;
}
