#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double **matrix(int rows, int columns) {
    double **m = malloc(rows * sizeof(double *));
    m[0] = calloc(rows * columns, sizeof(double));
    for (int i = 1; i < rows; i++) m[i] = m[i - 1] + columns;
    return m;
}

void multiply(int n, int block, double **restrict a, double **restrict b, double c[static n][n]) {
    for (int kk = 0; kk < n; kk += block)
        for (register int i = 0; i < n; i++)
            for (int k = kk; k < n && k < kk + block; k++)
                for (int j = 0; j < n; j++) c[i][j] = fma(a[i][k], b[k][j], c[i][j]);
}

int main(void) {
    enum { N = 20 };
    static double c[N][N];
    double **a = matrix(N, N), **b = matrix(N, N), trace = 0;
    srand48(1);
    for (int i = 0; i < N * N; i++) a[0][i] = drand48(), (*b)[i] = 1.0 / (i + 1);
    multiply(N, 8, a, b, c);
    for (int i = 0; i < N; i++) trace += c[i][i];
    printf("%.17g %a\n", trace, c[3][17]);
}
