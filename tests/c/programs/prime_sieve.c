#include <limits.h>
#include <stdio.h>

#define LIMIT 30000
#define BITS (sizeof(unsigned long) * CHAR_BIT)
#define IS_SET(n) (crossed[(n) / BITS] >> (n) % BITS & 1)
unsigned long crossed[LIMIT / BITS + 1] = {3};

int main(void) {
    int count = 0, last = 2, gap = 0;
    for (unsigned n = 2; n < LIMIT; n++) {
        if (IS_SET(n)) continue;
        count++;
        if (n - last > gap) printf("gap of %d before %u\n", gap = n - last, n);
        last = n;
        for (unsigned long m = (unsigned long)n * n; m < LIMIT; m += n) crossed[m / BITS] |= 1UL << m % BITS;
    }
    printf("%d primes, %d below 64\n", count, __builtin_popcountl(~*crossed));
}
