#include <stdio.h>
#include <stdlib.h>

static int compare(const void *a, const void *b) { return (*(int *)a > *(int *)b) - (*(int *)a < *(int *)b); }

int main(int argc, char *argv[]) {
    int n = argc > 3 ? 50 * atoi(argv[3]) : 10;
    int *from = malloc(sizeof(int[n])), *to = malloc(sizeof(int) * n);
    unsigned state = 2463534242;
    for (int i = 0; i < n; i++) state ^= state << 13, state ^= state >> 17, from[i] = state ^= state << 5;
    int wanted = from[7];
    for (int shift = 0; shift < 32; shift += 8) {
        int starts[257] = {0};
#define DIGIT(x) ((unsigned char)(((x) ^ 0x80000000) >> shift))
        for (int i = 0; i < n; i++) starts[DIGIT(from[i]) + 1]++;
        for (int d = 0; d < 256; d++) starts[d + 1] += starts[d];
        for (int i = 0; i < n; i++) to[starts[DIGIT(from[i])]++] = from[i];
#undef DIGIT
        int *sorted = to;
        to = from, from = sorted;
    }
    printf("%d..%d, %d is at %ld\n", *from, from[n - 1], wanted, (int *)bsearch(&wanted, from, n, sizeof(int), compare) - from);
}
