/* Bodies that attract each other, with vectors passed by value. */
#include <math.h>
#include <stdio.h>

typedef struct { double x, y, z; } vector;

static vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static vector times(vector a, double k) { return (vector){a.x * k, a.y * k, a.z * k}; }
static double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

enum { N = 50 };
vector place[N], speed[N];

int main(void) {
  for (int i = 0; i < N; i++) place[i] = (vector){i % 3, i % 5, i % 7};
  for (int step = 0; step < 3 * SCALE; step++) {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        vector apart = plus(place[j], times(place[i], -1));
        double square = dot(apart, apart) + 1;
        speed[i] = plus(speed[i], times(apart, 0.001 / (square * sqrt(square))));
      }
    for (int i = 0; i < N; i++) place[i] = plus(place[i], times(speed[i], 0.001));
  }
  printf("%.6f\n", place[1].x);
}
