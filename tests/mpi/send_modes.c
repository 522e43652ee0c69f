/* 4 ranks. Buffered sends round a ring, then ready sends, then large messages. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGE = 18000 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  static int large[LARGE], got[LARGE];
  int right = (me + 1) % n, left = (me + n - 1) % n, size = 2 * (sizeof(int) + MPI_BSEND_OVERHEAD), in[3], out = me * 10;
  void *room = malloc(size), *back;
  MPI_Request r;
  MPI_Buffer_attach(room, size);
  MPI_Bsend(&out, 1, MPI_INT, right, 1, MPI_COMM_WORLD);
  out++;
  MPI_Ibsend(&out, 1, MPI_INT, right, 2, MPI_COMM_WORLD, &r);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Recv(&in[1], 1, MPI_INT, left, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Recv(&in[0], 1, MPI_INT, left, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Buffer_detach(&back, &size);
  MPI_Irecv(&in[2], 1, MPI_INT, left, 3, MPI_COMM_WORLD, &r);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Rsend(&me, 1, MPI_INT, right, 3, MPI_COMM_WORLD);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  for (int i = 0; i < LARGE; i++) large[i] = i ^ me;
  MPI_Issend(large, LARGE, MPI_INT, right, 4, MPI_COMM_WORLD, &r);
  MPI_Recv(got, LARGE, MPI_INT, left, 4, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  long sum = 0;
  for (int i = 0; i < LARGE; i++) sum += (long)got[i] * (i % 7);
  if (me == 0) printf("%d %d %d, same buffer %d, sum %ld\n", in[0], in[1], in[2], back == room, sum);
  free(room);
  MPI_Finalize();
  return 0;
}
