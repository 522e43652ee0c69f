#include <stdio.h>
#include <stdlib.h>

static unsigned seed = 5;
static unsigned short state[3] = {1, 2, 3};
static double by_rand(void) { return rand() / (double)RAND_MAX; }
static double by_rand_r(void) { return (float)rand_r(&seed) / RAND_MAX; }
static double by_erand48(void) { return erand48(state); }
static double by_mrand48(void) { return mrand48() / 2147483648.0; }

int main(void) {
    double (*const sources[])(void) = {by_rand, by_rand_r, drand48, &by_erand48, by_mrand48};
    for (size_t s = 0; s < sizeof sources / sizeof sources[0]; s++) {
        long long hits = 0;
        for (long i = 0; i < 3000L; i++) {
            double x = sources[s](), y = (*sources[s])();
            hits += x * x + y * y <= 1;
        }
        printf("%lld hits, pi is near %.5f\n", hits, 4.0 * hits / 3000);
    }
}
