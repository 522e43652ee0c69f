/* 3 ranks. Bodies are structs, of which only some fields travel. */
#include <math.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

enum { EACH = 3 };

typedef struct {
  char name;
  double at[2];
  float mass;
  double speed[2];
} Body;

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  MPI_Datatype fields, body;
  MPI_Aint offsets[] = {offsetof(Body, name), offsetof(Body, at), offsetof(Body, mass)};
  MPI_Type_create_struct(3, (int[]){1, 2, 1}, offsets, (MPI_Datatype[]){MPI_CHAR, MPI_DOUBLE, MPI_FLOAT}, &fields);
  MPI_Type_create_resized(fields, 0, sizeof(Body), &body);
  MPI_Type_commit(&body);
  Body all[3 * EACH] = {{0}}, *mine = all + me * EACH;
  for (int i = 0, k = me * EACH; i < EACH; i++, k++) mine[i] = (Body){'a' + k, {k % 3, k * 0.5}, 1 + k % 4, {0, 0}};
  for (int step = 0; step < 10; step++) {
    MPI_Allgather(MPI_IN_PLACE, 0, body, all, EACH, body, MPI_COMM_WORLD);
    for (Body *b = mine; b < mine + EACH; b++)
      for (Body *other = all; other < all + n * EACH; other++) {
        double dx = other->at[0] - b->at[0], dy = other->at[1] - b->at[1], r = sqrt(dx * dx + dy * dy + 0.01);
        b->speed[0] += 0.02 * other->mass * dx / (r * r * r);
        b->speed[1] += 0.02 * other->mass * dy / (r * r * r);
      }
    for (Body *b = mine; b < mine + EACH; b++) b->at[0] += 0.02 * b->speed[0], b->at[1] += 0.02 * b->speed[1];
  }
  for (int i = 0; me == 0 && i < n * EACH; i++)
    printf("%c at %.6f %.6f, speed known here %.4f\n", all[i].name, all[i].at[0], all[i].at[1], all[i].speed[0]);
  MPI_Finalize();
  return 0;
}
