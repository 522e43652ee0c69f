#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { long top, bottom; } fraction;

static long gcd(long a, long b) { return b ? gcd(b, a % b) : labs(a); }

static fraction plus(fraction a, fraction b) {
    fraction sum = {a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
    long common = gcd(sum.top, sum.bottom);
    return sum.top /= common, sum.bottom /= common, sum;
}

int main(void) {
    char *inputs[] = {"1/3", " -22/7", "0x10/010", "5/x", "99999999999999999999/2"};
    fraction total = {0, 1};
    for (int i = 0; i < 5; i++) {
        char *slash, *end;
        errno = 0;
        fraction f;
        f.top = strtol(inputs[i], &slash, 0);
        f.bottom = strtol(slash + 1, &end, 0);
        if (errno == ERANGE && f.top == LONG_MAX) puts("too large");
        else if (*end) printf("bad digit '%c'\n", *end);
        else total = plus(total, f);
        ldiv_t mixed = ldiv(total.top, total.bottom);
        printf("%ld and %ld/%ld\n", mixed.quot, mixed.rem, total.bottom);
    }
}
