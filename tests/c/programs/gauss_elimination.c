#include <float.h>
#include <math.h>
#include <stdio.h>

#define N 5
#define SWAP(a, b) do { typeof(a) held = a; a = b; b = held; } while (0)

int main(void) {
    float a[N][N + 1], x[N];
    for (int i = 0; i < N; i++) {
        a[i][N] = 1;
        for (int j = 0; j < N; j++) a[i][j] = 1.0f / (i + j + 1);
    }
    for (int k = 0; k < N; k++) {
        int pivot = k;
        for (int i = k + 1; i < N; i++)
            if (fabsf(a[i][k]) > fabsf(a[pivot][k])) pivot = i;
        if (fabs(a[pivot][k]) < FLT_EPSILON) return 1;
        for (int j = 0; j <= N; j++) SWAP(a[k][j], a[pivot][j]);
        for (int i = k + 1; i < N; i++)
            for (int j = N; j >= k; j--) a[i][j] -= a[i][k] / a[k][k] * a[k][j];
    }
    for (int i = N; i--;) {
        x[i] = a[i][N];
        for (int j = i + 1; j < N; j++) x[i] -= a[i][j] * x[j];
        printf("x[%d] = % .7e\n", i, x[i] /= a[i][i]);
    }
}
