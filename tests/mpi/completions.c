/* 5 ranks. Every way to wait for, test and give up a request. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  for (int way = 0; way < 6; way++) {
    int value = me * (way + 1), got[4], indices[4], sum = 0, flag = 0, count, index;
    MPI_Request r[4];
    MPI_Status statuses[4];
    if (me > 0) {
      MPI_Send(&value, 1, MPI_INT, 0, way, MPI_COMM_WORLD);
      continue;
    }
    for (int i = 0; i < 4; i++) MPI_Irecv(&got[i], 1, MPI_INT, i + 1, way, MPI_COMM_WORLD, &r[i]);
    for (int left = 4; left > 0; left -= count) {
      if (way == 0) MPI_Waitany(4, r, indices, statuses), count = 1;
      if (way == 1) MPI_Testany(4, r, indices, &count, statuses);
      if (way == 2) MPI_Waitsome(4, r, &count, indices, statuses);
      if (way == 3) MPI_Testsome(4, r, &count, indices, statuses);
      if (way == 4) MPI_Test(&r[indices[0] = left - 1], &count, statuses);
      if (way == 5) {
        MPI_Testall(4, r, &flag, statuses);
        for (count = 0; flag && count < 4; count++) indices[count] = count;
      }
      for (int i = 0; i < count; i++) sum += got[indices[i]];
    }
    MPI_Waitany(4, r, &index, MPI_STATUS_IGNORE);
    printf("way %d: sum %d, nothing left %d\n", way, sum, index == MPI_UNDEFINED && r[2] == MPI_REQUEST_NULL);
  }
  int never, cancelled, count;
  MPI_Request r;
  MPI_Status status;
  MPI_Irecv(&never, 1, MPI_INT, MPI_ANY_SOURCE, 99, MPI_COMM_WORLD, &r);
  MPI_Cancel(&r);
  MPI_Wait(&r, &status);
  MPI_Test_cancelled(&status, &cancelled);
  MPI_Recv(&never, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &status);
  MPI_Get_count(&status, MPI_INT, &count);
  if (me == 0) printf("cancelled %d; from nobody %d, count %d\n", cancelled, status.MPI_SOURCE == MPI_PROC_NULL, count);
  MPI_Finalize();
  return 0;
}
