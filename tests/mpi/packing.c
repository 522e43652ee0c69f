/* 3 ranks. A sparse row is packed behind its length. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  char packed[200];
  int position = 0, count = 3, columns[8] = {2, 5, 11}, room;
  double values[8] = {0.5, -1.25, 8};
  if (me == 0) {
    MPI_Pack(&count, 1, MPI_INT, packed, sizeof packed, &position, MPI_COMM_WORLD);
    MPI_Pack(columns, count, MPI_INT, packed, sizeof packed, &position, MPI_COMM_WORLD);
    MPI_Pack(values, count, MPI_DOUBLE, packed, sizeof packed, &position, MPI_COMM_WORLD);
    MPI_Send(packed, position, MPI_PACKED, 2, 0, MPI_COMM_WORLD);
  } else if (me == 2) {
    memset(columns, 0, sizeof columns), memset(values, 0, sizeof values), count = 0;
    MPI_Recv(packed, sizeof packed, MPI_PACKED, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Unpack(packed, sizeof packed, &position, &count, 1, MPI_INT, MPI_COMM_WORLD);
    MPI_Unpack(packed, sizeof packed, &position, columns, count, MPI_INT, MPI_COMM_WORLD);
    MPI_Unpack(packed, sizeof packed, &position, values, count, MPI_DOUBLE, MPI_COMM_WORLD);
    for (int i = 0; i < count; i++) printf("column %d: %g\n", columns[i], values[i]);
    MPI_Pack_size(count, MPI_DOUBLE, MPI_COMM_WORLD, &room);
    printf("%d bytes, %d of them values\n", position, room);
  }
  MPI_Finalize();
  return 0;
}
