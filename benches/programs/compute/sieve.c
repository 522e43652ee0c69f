#include <stdio.h>
#include <string.h>

char composite[100000];

int main(void) {
  int primes = 0;
  for (int round = 0; round < SCALE; round++) {
    memset(composite, 0, sizeof composite);
    for (int i = 2; i < (int)sizeof composite; i++) {
      if (composite[i]) continue;
      primes++;
      for (int j = 2 * i; j < (int)sizeof composite; j += i) composite[j] = 1;
    }
  }
  printf("%d\n", primes);
}
