/* Rank 0 hands a task to whoever has answered the last. */
#include <mpi.h>
#include <stdio.h>

enum { TASK, STOP };

static void hand_out(int n) {
  long sum = 0, answer;
  MPI_Status status;
  for (long task = 0; task < MESSAGES / 2 + n - 1; task++) {
    MPI_Recv(&answer, 1, MPI_LONG, MPI_ANY_SOURCE, TASK, MPI_COMM_WORLD, &status);
    sum += answer;
    MPI_Send(&task, 1, MPI_LONG, status.MPI_SOURCE, task < MESSAGES / 2 ? TASK : STOP, MPI_COMM_WORLD);
  }
  printf("%ld\n", sum);
}

static void work(void) {
  long task = 0;
  MPI_Status status;
  do {
    long answer = task * task;
    MPI_Send(&answer, 1, MPI_LONG, 0, TASK, MPI_COMM_WORLD);
    MPI_Recv(&task, 1, MPI_LONG, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  } while (status.MPI_TAG == TASK);
}

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  if (me == 0) hand_out(n);
  else work();
  return MPI_Finalize();
}
