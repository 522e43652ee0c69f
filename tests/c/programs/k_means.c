#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 200, K = 3 };

int main(void) {
    FILE *f = fopen("points.txt", "w+");
    srandom(9);
    for (int i = 0; i < POINTS; i++) {
        double x = i % K * 5 + random() % 300 / 100.0;
        fprintf(f, "%f;%e\n", x, i % 2 - random() % 100 / 50.0);
    }
    rewind(f);
    struct { float x, y; } points[POINTS], centres[K];
    int n = 0;
    while (!feof(f)) n += fscanf(f, "%f;%f\n", &points[n].x, &points[n].y) == 2;
    for (int k = 0; k < K; k++) centres[k] = points[3 * k];
    for (int round = 0; round < 8; round++) {
        double sums[K][3] = {{0}};
        for (int i = 0; i < n; i++) {
            int nearest = 0;
            float least = INFINITY;
            for (int k = 0; k < K; k++) {
                float d = sqrtf(powf(points[i].x - centres[k].x, 2) + powf(points[i].y - centres[k].y, 2));
                if (d < least) least = d, nearest = k;
            }
            sums[nearest][0] += points[i].x, sums[nearest][1] += points[i].y, sums[nearest][2]++;
        }
        for (int k = 0; k < K; k++) centres[k].x = sums[k][0] / sums[k][2], centres[k].y = sums[k][1] / sums[k][2];
    }
    for (int k = 0; k < K; k++) printf("%d points: %8.4f %8.4f\n", n, centres[k].x, centres[k].y);
}
