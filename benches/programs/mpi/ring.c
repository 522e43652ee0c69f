/* A token goes round a ring. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  long token = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  for (int lap = 0; lap < MESSAGES / n; lap++) {
    if (me != 0) MPI_Recv(&token, 1, MPI_LONG, me - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    token += me;
    MPI_Send(&token, 1, MPI_LONG, (me + 1) % n, 0, MPI_COMM_WORLD);
    if (me == 0) MPI_Recv(&token, 1, MPI_LONG, n - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  if (me == 0) printf("%ld\n", token);
  return MPI_Finalize();
}
