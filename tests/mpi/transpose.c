/* 4 ranks. An all-to-all that transposes through its datatype. */
#include <mpi.h>
#include <stdio.h>

enum { B = 2, N = 4 * B };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int rows[B][N], turned[B][N], all[N][N];
  for (int i = 0; i < B * N; i++) rows[i / N][i % N] = me * B * N + i;
  MPI_Datatype part, out, column, columns, in;
  MPI_Type_vector(B, B, N, MPI_INT, &part);
  MPI_Type_create_resized(part, 0, B * sizeof(int), &out);
  MPI_Type_vector(B, 1, N, MPI_INT, &column);
  MPI_Type_create_hvector(B, 1, sizeof(int), column, &columns);
  MPI_Type_create_resized(columns, 0, B * sizeof(int), &in);
  MPI_Type_commit(&out);
  MPI_Type_commit(&in);
  MPI_Alltoall(rows, 1, out, turned, 1, in, MPI_COMM_WORLD);
  MPI_Gather(turned, B * N, MPI_INT, all, B * N, MPI_INT, 0, MPI_COMM_WORLD);
  for (int i = 0; me == 0 && i < N * N; i++) printf("%3d%s", all[i / N][i % N], i % N == N - 1 ? "\n" : "");
  MPI_Finalize();
  return 0;
}
