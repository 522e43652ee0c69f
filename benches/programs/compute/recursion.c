#include <stdio.h>

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main(void) {
  long sum = 0;
  for (int round = 0; round < SCALE; round++) sum += fibonacci(23);
  printf("%ld\n", sum);
}
