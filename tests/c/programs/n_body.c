#include <math.h>
#include <stdio.h>

typedef struct { double x, y, z; } vec;
typedef struct { vec at, speed; double mass; } body;

static vec add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static vec times(double k, vec a) { a.x *= k, a.y *= k, a.z *= k; return a; }
static double norm(vec a) { return sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }

int main(void) {
    body bodies[] = {{.mass = 100}, {{10}, {.y = 3}, 1}, {0, -20, 1, 2, 0, 0, .5}}, *end = bodies + 3;
    for (int step = 0; step < 300; step++) {
        for (body *a = bodies; a < end; a++)
            for (body *b = bodies; b != end; b++) {
                if (a == b) continue;
                vec gap = add(b->at, times(-1, a->at));
                a->speed = add(a->speed, times(0.01 * b->mass / pow(norm(gap), 3), gap));
            }
        for (body *a = bodies; a < end; a++) a->at = add(a->at, times(0.01, a->speed));
    }
    for (body *a = bodies; a < end; a++) printf("%td: %+.9f %+.9f %+.9f\n", a - bodies, a->at.x, a->at.y, a->at.z);
}
