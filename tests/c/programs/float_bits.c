#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    float samples[] = {1, -0.0f, 0.1f, FLT_MAX, FLT_MIN / 4, 16777217, INFINITY};
    for (int i = 0; i < 7; i++) {
        uint32_t bits;
        int exponent;
        memcpy(&bits, samples + i, 4);
        float whole, fraction = frexpf(samples[i], &exponent), part = modff(samples[i], &whole);
        printf("%08x %-14.8g %g*2^%d %g+%g %d %d\n", bits, samples[i], fraction, exponent, whole, part,
               !!isnormal(samples[i]), fpclassify(samples[i]));
    }
    float naive = 0, sum = 0, lost = 0, epsilon = 1;
    for (int i = 0; i < 10000; i++) {
        float term = 0.1f - lost, next = sum + term;
        lost = next - sum - term, sum = next, naive += 0.1;
    }
    while (1 + epsilon / 2 > 1) epsilon /= 2;
    printf("%f %f %d %a %g\n", naive, sum, epsilon == FLT_EPSILON, nextafterf(1, 2), fma(0.1, 10, -1));
    printf("%d %d %d\n", isgreater(1.0, NAN), isunordered(NAN, 0.0), fpclassify(DBL_MIN / 2) == FP_SUBNORMAL);
}
