#include <stdio.h>
#include <stdlib.h>

enum { N = 4000 };
int keys[N];

static int ascending(const void *a, const void *b) {
  int x = *(const int *)a, y = *(const int *)b;
  return (x > y) - (x < y);
}

int main(void) {
  unsigned state = 1;
  long sum = 0;
  for (int round = 0; round < SCALE; round++) {
    for (int i = 0; i < N; i++) keys[i] = (state = state * 1664525 + 1013904223) >> 8;
    qsort(keys, N, sizeof *keys, ascending);
    sum += keys[N / 2];
  }
  printf("%ld\n", sum);
}
