/* 2 ranks. An indexed type sends a triangle, and types are measured. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int a[4][4] = {{0}}, size;
  MPI_Datatype types[5];
  MPI_Type_indexed(4, (int[]){4, 3, 2, 1}, (int[]){0, 5, 10, 15}, MPI_INT, &types[0]);
  MPI_Type_create_indexed_block(3, 2, (int[]){1, 4, 9}, MPI_SHORT, &types[1]);
  MPI_Type_create_hindexed(2, (int[]){1, 2}, (MPI_Aint[]){8, 32}, MPI_DOUBLE, &types[2]);
  MPI_Type_vector(3, 2, 5, MPI_FLOAT, &types[3]);
  MPI_Type_dup(types[3], &types[4]);
  MPI_Type_commit(&types[0]);
  if (me == 1) {
    for (int i = 0; i < 16; i++) a[i / 4][i % 4] = i + 1;
    MPI_Send(a, 1, types[0], 0, 0, MPI_COMM_WORLD);
  } else {
    MPI_Recv(a, 1, types[0], 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; i < 4; i++) printf("%2d %2d %2d %2d\n", a[i][0], a[i][1], a[i][2], a[i][3]);
    for (int i = 0; i < 5; i++) {
      MPI_Aint lower, extent;
      MPI_Type_size(types[i], &size);
      MPI_Type_get_extent(types[i], &lower, &extent);
      printf("size %d, lower bound %ld, extent %ld\n", size, (long)lower, (long)extent);
    }
  }
  MPI_Finalize();
  return 0;
}
