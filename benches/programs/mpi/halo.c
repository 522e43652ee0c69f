/* Each rank swaps a row of 16 doubles with both neighbours. */
#include <mpi.h>
#include <stdio.h>

enum { WIDTH = 16 };

int main(int argc, char **argv) {
  int me, n;
  double row[WIDTH] = {0}, above[WIDTH], below[WIDTH];
  MPI_Request requests[4];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int up = (me + n - 1) % n, down = (me + 1) % n;
  row[0] = me;
  for (int step = 0; step < MESSAGES / (2 * n); step++) {
    MPI_Irecv(above, WIDTH, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(below, WIDTH, MPI_DOUBLE, down, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(row, WIDTH, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(row, WIDTH, MPI_DOUBLE, up, 1, MPI_COMM_WORLD, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    row[0] = (above[0] + row[0] + below[0]) / 3;
  }
  if (me == 0) printf("%.6f\n", row[0]);
  return MPI_Finalize();
}
