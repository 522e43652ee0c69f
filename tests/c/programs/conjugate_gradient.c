#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EACH(i) for (int i = 0; i < n; i++)
static const int n = 40;
struct sparse { int *starts, *columns; double *values; };

static double dot(const double *a, const double *b) {
    double sum = 0;
    EACH(i) sum += a[i] * b[i];
    return sum;
}

int main(void) {
    struct sparse m = {calloc(n + 1, sizeof(int)), malloc(3 * n * sizeof(int)), aligned_alloc(64, 3 * n * sizeof(double))};
    double x[n], r[n], p[n], q[n];
    int k = 0;
    EACH(i) {
        for (int j = i - (i > 0); j <= i + (i < n - 1); j++) m.columns[k] = j, m.values[k++] = i == j ? 2.5 : -1;
        m.starts[i + 1] = k, x[i] = 0, r[i] = p[i] = i % 3;
    }
    for (int step = 1; sqrt(dot(r, r)) > 1e-6; step++) {
        EACH(i) for (q[i] = 0, k = m.starts[i]; k < m.starts[i + 1]; k++) q[i] += m.values[k] * p[m.columns[k]];
        double before = dot(r, r), alpha = before / dot(p, q);
        EACH(i) x[i] += alpha * p[i], r[i] -= alpha * q[i];
        EACH(i) p[i] = r[i] + dot(r, r) / before * p[i];
        if (step % 5 == 0) printf("%3d %-12.6g %.15f\n", step, sqrt(before), x[n / 2]);
    }
}
