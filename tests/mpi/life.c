/* 3 ranks. A glider crosses strips of a torus, through persistent requests. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 3, COLS = 10 };

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  unsigned char world[3 * ROWS][COLS] = {{0, 1}, {0, 0, 1}, {1, 1, 1}}, now[ROWS + 2][COLS], next[ROWS][COLS];
  MPI_Datatype row;
  MPI_Type_contiguous(COLS, MPI_UNSIGNED_CHAR, &row);
  MPI_Type_commit(&row);
  MPI_Scatter(world, ROWS, row, now[1], ROWS, row, 0, MPI_COMM_WORLD);
  int up = (me + n - 1) % n, down = (me + 1) % n;
  MPI_Request halo[4];
  MPI_Recv_init(now[0], 1, row, up, 0, MPI_COMM_WORLD, &halo[0]);
  MPI_Recv_init(now[ROWS + 1], 1, row, down, 1, MPI_COMM_WORLD, &halo[1]);
  MPI_Send_init(now[ROWS], 1, row, down, 0, MPI_COMM_WORLD, &halo[2]);
  MPI_Ssend_init(now[1], 1, row, up, 1, MPI_COMM_WORLD, &halo[3]);
  for (int generation = 0; generation < 22; generation++) {
    MPI_Startall(4, halo);
    MPI_Waitall(4, halo, MPI_STATUSES_IGNORE);
    for (int i = 1; i <= ROWS; i++)
      for (int j = 0; j < COLS; j++) {
        int alive = 0;
        for (int k = 0; k < 9; k++) alive += now[i + k / 3 - 1][(j + k % 3 + COLS - 1) % COLS];
        next[i - 1][j] = alive == 3 || (alive == 4 && now[i][j]);
      }
    memcpy(now[1], next, sizeof next);
  }
  for (int i = 0; i < 4; i++) MPI_Request_free(&halo[i]);
  MPI_Gather(now[1], ROWS, row, world, ROWS, row, 0, MPI_COMM_WORLD);
  for (int i = 0; me == 0 && i < n * ROWS; i++, puts(""))
    for (int j = 0; j < COLS; j++) putchar(".#"[world[i][j]]);
  MPI_Finalize();
  return 0;
}
