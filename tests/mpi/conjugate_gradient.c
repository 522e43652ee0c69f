/* 3 ranks. Dot products are nonblocking reductions, two of them under way at once. */
#include <mpi.h>
#include <stdio.h>

enum { EACH = 5 };

static double dot(const double *a, const double *b) {
  double sum = 0;
  for (int i = 0; i < EACH; i++) sum += a[i] * b[i];
  return sum;
}

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  double x[EACH] = {0}, r[EACH], p[3 * EACH], q[EACH], rr = 0;
  double *mine = p + me * EACH;
  for (int i = 0; i < EACH; i++) mine[i] = r[i] = 1 + (me * EACH + i) % 3;
  for (int step = 0; step < 6; step++) {
    MPI_Request requests[2];
    double local = dot(r, r), pq, local_pq;
    MPI_Iallreduce(&local, &rr, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &requests[0]);
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DOUBLE, p, EACH, MPI_DOUBLE, MPI_COMM_WORLD);
    for (int i = 0, k = me * EACH; i < EACH; i++, k++)
      q[i] = 3 * p[k] - (k ? p[k - 1] : 0) - (k < n * EACH - 1 ? p[k + 1] : 0);
    local_pq = dot(mine, q);
    MPI_Iallreduce(&local_pq, &pq, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < EACH; i++) x[i] += rr / pq * mine[i], r[i] -= rr / pq * q[i];
    double next = dot(r, r);
    MPI_Allreduce(MPI_IN_PLACE, &next, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < EACH; i++) mine[i] = r[i] + next / rr * mine[i];
    if (me == 0) printf("residual %.6e, x[0] = %.6f\n", next, x[0]);
  }
  MPI_Finalize();
  return 0;
}
