/* 4 ranks. The input travels as one struct type that spans three variables, and then from MPI_BOTTOM. */
#include <mpi.h>
#include <stdio.h>

static double f(double x) { return x * x; }

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  double a = 0, b = 0;
  int steps = 0;
  if (me == 0) a = 1, b = 3, steps = 1024;
  MPI_Aint at[3], offsets[3];
  MPI_Get_address(&a, &at[0]);
  MPI_Get_address(&b, &at[1]);
  MPI_Get_address(&steps, &at[2]);
  for (int i = 0; i < 3; i++) offsets[i] = at[i] - at[0];
  MPI_Datatype input, absolute, types[3] = {MPI_DOUBLE, MPI_DOUBLE, MPI_INT};
  int lengths[3] = {1, 1, 1};
  MPI_Type_create_struct(3, lengths, offsets, types, &input);
  MPI_Type_create_struct(3, lengths, at, types, &absolute);
  MPI_Type_commit(&input);
  MPI_Type_commit(&absolute);
  for (int round = 0; round < 2; round++) {
    if (round == 0) MPI_Bcast(&a, 1, input, 0, MPI_COMM_WORLD);
    else MPI_Bcast(MPI_BOTTOM, 1, absolute, 0, MPI_COMM_WORLD);
    double h = (b - a) / steps, area = 0, total;
    for (int i = me * steps / n; i < (me + 1) * steps / n; i++)
      area += h * (f(a + i * h) + f(a + (i + 1) * h)) / 2;
    MPI_Reduce(&area, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (me == 0) printf("from %g to %g in %d steps: %.9f\n", a, b, steps, total), b = 5, steps = 64;
  }
  MPI_Type_free(&input);
  MPI_Type_free(&absolute);
  MPI_Finalize();
  return 0;
}
