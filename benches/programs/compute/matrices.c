#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int n = 50;
  double *a = malloc(n * n * sizeof *a), *b = malloc(n * n * sizeof *b), *c = calloc(n * n, sizeof *c);
  for (int i = 0; i < n * n; i++) a[i] = i % 7, b[i] = i % 5;
  for (int round = 0; round < SCALE; round++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
  printf("%.0f\n", c[n + 1]);
  free(a), free(b), free(c);
}
