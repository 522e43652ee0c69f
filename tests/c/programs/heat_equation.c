#include <math.h>
#include <stdio.h>

#define SIZE 14
#define AT(grid, i, j) (grid)[(i) * SIZE + (j)]
static double first[SIZE * SIZE], second[SIZE * SIZE];

int main(void) {
    double *old = first, *new = second, change;
    int steps = 0;
    for (int j = 0; j < SIZE; j++) AT(old, 0, j) = AT(new, 0, j) = 100 * sin(M_PI * j / (SIZE - 1));
    do {
        change = 0.;
        for (int i = 1; i < SIZE - 1; ++i)
            for (int j = 1; j < SIZE - 1; ++j) {
                AT(new, i, j) = .25 * (AT(old, i - 1, j) + AT(old, i + 1, j) + AT(old, i, j - 1) + AT(old, i, j + 1));
                change = fmax(change, fabs(AT(new, i, j) - AT(old, i, j)));
            }
        double *swap = old;
        old = new, new = swap;
    } while (++steps < 1e4 && change > 1e-3);
    printf("%d steps, change %.3E, centre %lf\n", steps, change, AT(old, SIZE / 2, SIZE / 2));
}
