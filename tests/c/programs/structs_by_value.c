/* Structs as parameters and results: changed, pointed at, and copied onto themselves. */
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

typedef struct { signed char small; _Bool set; float part; const char *text; } mixed;
typedef union { int whole; unsigned char low; } either;
static triple outer = {7, 8, 9};

static int changed(mixed m) {
  m.small += 100;
  m.set++;
  m.part /= 3;
  printf("%d %d %.9f %c\n", m.small++, m.set, m.part, *++m.text);
  return m.small;
}
static int snapshot(triple t) { outer.b = 0; return t.b; }
static int pointed_at(pair p, pair q) { int *b = &p.b; *b += q.a--; return p.b + q.a; }
static int passed_on(triple t, int n) {
  switch (n) { case 0: return t.a; default: t.a += n; return passed_on(t, n - 1); }
}
static int replaced(pair p, pair q) { p = q; return p.a; }
static int punned(either e, pair p) { e.whole = 258; return e.low + *(char *)&p + ((short *)&p)[2]; }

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
  mixed m = {100, 1, 1, "ab"};
  pair p = {1, 2}, q = {30, 40};
  printf("%d\n", changed(m));
  printf("%d %d %d\n", m.small, snapshot(outer), pointed_at(p, q));
  printf("%d %d %d %d\n", passed_on(t, 3), replaced(p, q), punned((either){1}, q), q.a);
  printf("%d %d\n", first_two().a, first_two().b);
}
