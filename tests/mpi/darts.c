/* 4 ranks. Pi by throwing darts, summed at the last rank. */
#include <mpi.h>
#include <stdio.h>

static double uniform(unsigned long long *state) {
  *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (*state >> 11) / 9007199254740992.0;
}

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  unsigned long long state = 42 + me;
  long long hits = 0, total = 0;
  for (int i = 0; i < 5000; i++) {
    double x = uniform(&state), y = uniform(&state);
    hits += x * x + y * y <= 1;
  }
  MPI_Reduce(&hits, &total, 1, MPI_LONG_LONG_INT, MPI_SUM, n - 1, MPI_COMM_WORLD);
  if (me == n - 1) printf("%lld hits: pi is about %.4f\n", total, 4.0 * total / (5000 * n));
  MPI_Finalize();
  return 0;
}
