#include <math.h>
#include <stdio.h>

#define N (1 << 5)
typedef double pair[2];

void transform(pair *out, const pair *in, int n, int stride) {
    if (n == 1) { out[0][0] = (*in)[0], out[0][1] = (*in)[1]; return; }
    transform(out, in, n / 2, 2 * stride);
    transform(out + n / 2, in + stride, n / 2, 2 * stride);
    for (int k = 0; k < n / 2; k++) {
        double angle = -2 * acos(-1.0) * k / n, *even = out[k], *odd = out[k + n / 2];
        pair turned = {cos(angle) * odd[0] - sin(angle) * odd[1], sin(angle) * odd[0] + cos(angle) * odd[1]};
        for (int part = 0; part < 2; part++) odd[part] = even[part] - turned[part], even[part] += turned[part];
    }
}

int main(void) {
    pair signal[N] = {[0 ... N / 4] = {1}}, spectrum[N];
    transform(spectrum, signal, N, 1);
    for (int k = 0; k < log2(N) + 3; k++)
        printf("%2d %9.6f %7.2f\n", k, hypot(spectrum[k][0], spectrum[k][1]), atan2(spectrum[k][1], spectrum[k][0]) * 180 / M_PI);
}
