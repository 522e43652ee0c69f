/* 8 ranks. Communicators from splits and from groups. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  MPI_Comm team, copy, primes, others;
  MPI_Group world, chosen, rest, evens, both, either;
  int facts[8] = {0}, all[8][8], size, likeness[2], ranks[4];
  MPI_Comm_split(MPI_COMM_WORLD, me == 7 ? MPI_UNDEFINED : me % 3, -me, &team);
  if (team != MPI_COMM_NULL) {
    MPI_Comm_dup(team, &copy);
    MPI_Comm_rank(copy, &facts[0]);
    MPI_Allreduce(&me, &facts[1], 1, MPI_INT, MPI_SUM, copy);
    MPI_Comm_compare(team, copy, &likeness[0]);
    MPI_Comm_free(&copy), MPI_Comm_free(&team);
  }
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 4, (int[]){7, 5, 3, 2}, &chosen);
  MPI_Group_difference(world, chosen, &rest);
  MPI_Group_range_incl(world, 1, (int[][3]){{0, 6, 2}}, &evens);
  MPI_Group_intersection(rest, evens, &both);
  MPI_Group_union(chosen, evens, &either);
  MPI_Comm_create(MPI_COMM_WORLD, chosen, &primes);
  if (primes != MPI_COMM_NULL) MPI_Scan(&me, &facts[2], 1, MPI_INT, MPI_PROD, primes);
  else {
    MPI_Comm_create_group(MPI_COMM_WORLD, rest, 5, &others);
    MPI_Allreduce(&me, &facts[3], 1, MPI_INT, MPI_MAX, others);
  }
  MPI_Group_rank(both, &facts[4]);
  MPI_Group_rank(either, &facts[5]);
  MPI_Gather(facts, 8, MPI_INT, all, 8, MPI_INT, 0, MPI_COMM_WORLD);
  if (me == 0) {
    for (int i = 0; i < 8 * 6; i++) printf("%5d%s", all[i / 6][i % 6], i % 6 == 5 ? "\n" : "");
    MPI_Group_translate_ranks(chosen, 4, (int[]){0, 1, 2, 3}, evens, ranks);
    MPI_Group_size(either, &size);
    MPI_Group_compare(chosen, evens, &likeness[1]);
    printf("%d %d %d %d\n", ranks[3], size, likeness[0] == MPI_CONGRUENT, likeness[1] == MPI_UNEQUAL);
  }
  MPI_Finalize();
  return 0;
}
