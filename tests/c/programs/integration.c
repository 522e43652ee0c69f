#include <math.h>
#include <stdio.h>

typedef double function(double);

double simpson(function f, double a, double b, int n) {
    double h = (b - a) / n, sum = f(a) + f(b);
    for (int i = 1; i < n; i++) sum += (i % 2 ? 4 : 2) * f(a + i * h);
    return sum * h / 3;
}

double adaptive(function *f, double a, double b, double tolerance) {
    double rough = simpson(f, a, b, 2), fine = simpson(f, a, b, 4), middle = (a + b) / 2;
    return fabs(fine - rough) < tolerance ? fine : adaptive(f, a, middle, tolerance / 2) + adaptive(f, middle, b, tolerance / 2);
}

function bell;
double bell(double x) { return exp(-x * x); }

#define CASE(f) {#f, f}

int main(void) {
    struct { const char *name; function *f; } cases[] = {CASE(sin), CASE(log1p), CASE(bell), CASE(atan), CASE(cosh)};
    for (int i = 0; i < 5; i++)
        printf("%6s %.10f %.10f\n", cases[i].name, simpson(cases[i].f, 0, 2, 10), adaptive(cases[i].f, 0, 2, 1e-8));
}
