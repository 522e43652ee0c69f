/* Structs that are built in a return statement, and copied onto themselves. */
#include <stdio.h>

typedef struct { int a, b, c; } triple;
typedef struct { long from, to; char name[8]; unsigned open : 1; } span;
typedef struct { int a, b; } pair;

static triple rotated(triple t) { return (triple){t.b, t.c, t.a}; }
static triple rotated_in_place(const triple *t) { return (triple){t->b, t->c, t->a}; }
static triple steps(int n) { return n == 0 ? (triple){0} : (triple){n, steps(n - 1).a, steps(n - 1).b}; }
static triple nested(int n) {
  if (n == 0) return (triple){1, 2, 3};
  return (triple){nested(n - 1).c, n, nested(n - 1).a};
}
static span partly(int full) {
  if (full) return (span){1, 2, "seven!!", 1};
  return (span){.to = 9};
}
static pair first_two(void) { return *(pair *)(int[]){4, 5, 6, 7}; }

static void show(triple t) { printf("%d %d %d\n", t.a, t.b, t.c); }

int main(void) {
  triple t = {1, 2, 3}, *same = &t;
  for (int i = 0; i < 2; i++) show(t = rotated(rotated(t)));
  for (int i = 0; i < 2; i++) show(t = rotated_in_place(&t));
  show(t = *same);
  show(steps(4));
  show(nested(3));
  for (int full = 1; full >= 0; full--) {
    span s = partly(full);
    printf("%ld %ld [%s] %d\n", s.from, s.to, s.name, s.open);
  }
  printf("%d %d\n", first_two().a, first_two().b);
}
