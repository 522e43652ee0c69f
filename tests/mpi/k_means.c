/* 6 ranks. Clusters are summed by an operation of the program's own. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>

typedef struct {
  double sum, members;
} Cluster;

static void merge(void *in, void *inout, int *len, MPI_Datatype *type) {
  Cluster *a = in, *b = inout;
  for (int i = 0; i < *len; i++) b[i].sum += a[i].sum, b[i].members += a[i].members;
}

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  MPI_Datatype type;
  MPI_Type_contiguous(2, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  MPI_Op op;
  MPI_Op_create(merge, 1, &op);
  double centres[3] = {5, 10, 90};
  for (int round = 0; round < 4; round++) {
    Cluster mine[3] = {{0}}, all[3];
    for (int i = 0; i < 10; i++) {
      int point = (me * 10 + i) * 61 % 101, best = 0;
      for (int k = 1; k < 3; k++)
        if (fabs(point - centres[k]) < fabs(point - centres[best])) best = k;
      mine[best].sum += point, mine[best].members++;
    }
    MPI_Allreduce(mine, all, 3, type, op, MPI_COMM_WORLD);
    for (int k = 0; k < 3; k++) {
      centres[k] = all[k].sum / all[k].members;
      if (me == 0) printf("%.4f (%g)%c", centres[k], all[k].members, k == 2 ? '\n' : ' ');
    }
  }
  MPI_Op_free(&op);
  MPI_Finalize();
  return 0;
}
