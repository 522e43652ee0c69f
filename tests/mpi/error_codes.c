/* 2 ranks. With MPI_ERRORS_RETURN, mistakes come back as codes. */
#include <mpi.h>
#include <stdio.h>

static void expect(const char *what, int code, int wanted) {
  int class;
  MPI_Error_class(code, &class);
  printf("%s: %s\n", what, class == wanted ? "as expected" : "another class");
}

int main(int argc, char **argv) {
  int me, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &n);
  int data[4] = {1, 2, 3, 4}, flag, *limit;
  char value[16];
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  if (me == 0) {
    expect("rank", MPI_Send(data, 1, MPI_INT, n, 0, MPI_COMM_WORLD), MPI_ERR_RANK);
    expect("count", MPI_Send(data, -1, MPI_INT, 1, 0, MPI_COMM_WORLD), MPI_ERR_COUNT);
    expect("tag", MPI_Send(data, 1, MPI_INT, 1, -5, MPI_COMM_WORLD), MPI_ERR_TAG);
    expect("type", MPI_Send(data, 1, MPI_DATATYPE_NULL, 1, 0, MPI_COMM_WORLD), MPI_ERR_TYPE);
    expect("root", MPI_Bcast(data, 1, MPI_INT, 9, MPI_COMM_WORLD), MPI_ERR_ROOT);
    expect("too long", MPI_Recv(data, 2, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE), MPI_ERR_TRUNCATE);
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &limit, &flag);
    printf("enough tags: %d\n", flag && *limit >= 32767);
    MPI_Info info;
    MPI_Info_create(&info);
    MPI_Info_set(info, "colour", "blue");
    MPI_Info_get(info, "colour", 15, value, &flag);
    printf("colour %s\n", flag ? value : "unknown");
    MPI_Info_free(&info);
  } else {
    MPI_Send(data, 4, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
  MPI_Finalize();
  return 0;
}
