#include <stdio.h>

enum { N = 128 };
double grid[2][N][N];

int main(void) {
  for (int j = 0; j < N; j++) grid[0][0][j] = grid[1][0][j] = 100;
  for (int step = 0; step < 5 * SCALE; step++) {
    double (*from)[N] = grid[step % 2], (*to)[N] = grid[1 - step % 2];
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
  }
  printf("%.6f\n", grid[0][4][N / 2]);
}
