/* 5 ranks. A master hands rows of the Mandelbrot set to whoever is free. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 12, COLS = 40, WORK = 1, STOP = 2 };

static char shade(double re, double im) {
  double x = 0, y = 0;
  int i = 0;
  for (; i < 27 && x * x + y * y < 4; i++) {
    double t = x * x - y * y + re;
    y = 2 * x * y + im, x = t;
  }
  return ".,:;-=+*%#"[i / 3];
}

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  char picture[ROWS][COLS + 1], line[COLS + 1] = "";
  MPI_Status status;
  if (me == 0) {
    for (int next = 0, busy = n - 1; busy > 0;) {
      MPI_Recv(line, COLS + 1, MPI_CHAR, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
      if (status.MPI_TAG < ROWS) strcpy(picture[status.MPI_TAG], line);
      if (next < ROWS) MPI_Send(&next, 1, MPI_INT, status.MPI_SOURCE, WORK, MPI_COMM_WORLD), next++;
      else MPI_Send(NULL, 0, MPI_INT, status.MPI_SOURCE, STOP, MPI_COMM_WORLD), busy--;
    }
    for (int row = 0; row < ROWS; row++) puts(picture[row]);
  } else {
    for (int row = ROWS;;) {
      MPI_Send(line, COLS + 1, MPI_CHAR, 0, row, MPI_COMM_WORLD);
      MPI_Recv(&row, 1, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
      if (status.MPI_TAG == STOP) break;
      for (int col = 0; col < COLS; col++) line[col] = shade(col * 3.0 / COLS - 2.1, row * 2.0 / ROWS - 1);
    }
  }
  MPI_Finalize();
  return 0;
}
