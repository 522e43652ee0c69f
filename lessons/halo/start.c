#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define CELLS 4000
/* Cells 1 to n are this rank's own.
   0 and n + 1 are the halo. */
double now[CELLS + 2], next[CELLS + 2];
int n, left, right;
void update(int first, int last);

void step(void) {
  MPI_Request r[4];
  MPI_Irecv(&now[0], 1, MPI_DOUBLE,
            left, 0, WORLD, &r[0]);
  MPI_Irecv(&now[n + 1], 1, MPI_DOUBLE,
            right, 1, WORLD, &r[1]);
  MPI_Isend(&now[n], 1, MPI_DOUBLE,
            right, 0, WORLD, &r[2]);
  MPI_Isend(&now[1], 1, MPI_DOUBLE,
            left, 1, WORLD, &r[3]);
  MPI_Waitall(4, r, MPI_STATUSES_IGNORE);
  update(1, n);
}

void update(int first, int last) {
  for (int i = first; i <= last; i++)
    next[i] = (now[i - 1] + now[i + 1]) / 2;
}

int main(int argc, char **argv) {
  int me, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  MPI_Comm_size(WORLD, &size);
  n = CELLS / size;
  left = (me + size - 1) % size;
  right = (me + 1) % size;
  now[1] = 80 * (me + 1);

  for (int t = 0; t < 3; t++) {
    step();
    memcpy(now + 1, next + 1, n * 8);
  }

  printf("%g %g %g\n",
         now[2], now[n - 2], now[n]);
  MPI_Finalize();
  return 0;
}
