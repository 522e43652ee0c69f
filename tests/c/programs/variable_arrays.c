#include <stdio.h>
#include <stdlib.h>

static void multiply(int n, int m, double a[n][m], double b[m][n], double c[][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      c[i][j] = 0;
      for (int k = 0; k < m; k++) c[i][j] += a[i][k] * b[k][j];
    }
}
static int sum(int n, const int values[*]);

int main(int argc, char **argv) {
  int n = argc - 2, m = atoi(argv[3]);
  double a[n][m], c[n][n], (*b)[n] = malloc(sizeof(double[m][n]));
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) a[i][j] = i + j, b[j][i] = i - j;
  multiply(n, m, a, b, c);
  n = 100;
  printf("%g %g %zu %zu %zu %td\n", c[0][0], c[2][1], sizeof a, sizeof a[0], sizeof *b, &a[2] - &a[0]);
  long total = 0;
  for (int lap = 1; lap < 3000; lap++) {
    int values[lap % 7 + 1000];
    for (int i = 0; i < 7; i++) values[i] = i * lap;
    if (lap % 2) continue;
    total += sum(7, values);
  }
  typedef char row[m];
  row *rows = (char (*)[m])"first row...second row.";
  printf("%ld %zu %s\n", total, sizeof(row), rows[1]);
  free(b);
}

static int sum(int n, const int values[n]) { return n ? values[n - 1] + sum(n - 1, values) : 0; }
