#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { double x, y; } point;
struct shape { char tag; union { struct { int w, h; }; float radius; }; point at; };
struct flags { unsigned a : 3, b : 5; int c : 4; unsigned : 0; unsigned long d : 40; _Bool e : 1; char f; };
struct __attribute__((packed)) wire { char kind; uint32_t length; unsigned low : 4, high : 12; };
struct line { alignas(32) char bytes[5]; };
struct packet { int length; short data[]; };
typedef struct node { int value; struct node *next; } node;
enum colour { RED, GREEN = 5, BLUE, BLACK = -1 };
_Static_assert(sizeof(point) == 16, "two doubles");

static point add(point a, point b) { a.x += b.x; a.y += b.y; return a; }
static point twice(point p) { return add(p, p); }
static struct line greeting(void) { return (struct line){"hi"}; }

int main(void) {
  point p = {1, 2}, q = add(p, (point){.y = 10}), (*f)(point) = twice;
  printf("%g %g %g %g\n", p.y, q.y, twice(twice(q)).x, f(p).y);
  p = q = p.x > 0 ? twice(p) : p;
  printf("%g %g %s\n", p.x, q.y, greeting().bytes);
  struct shape s = {'r', .w = 3, 4, {5, 6}};
  printf("%d %g %zu %zu\n", s.w * s.h, s.at.y, sizeof s, offsetof(struct shape, at.y));
  struct flags g = {9, 31, -3, 1UL << 39, 7, 'x'};
  g.b++; g.c -= 6; g.a |= 4;
  printf("%d %d %d %lu %d %c %zu %d\n", g.a, g.b, g.c, (unsigned long)g.d, g.e, g.f, sizeof g, g.a - 6 < 0);
  printf("%d\n", g.a = 15);
  struct wire w = {1, 0x01020304, 5, 0xabc};
  for (size_t i = 0; i < sizeof w; i++) printf("%02x", ((unsigned char *)&w)[i]);
  struct line lines[2];
  char aligned[3] __attribute__((aligned(128)));
  printf(" %zu %zu %d %d\n", sizeof lines, alignof(struct line), (int)((uintptr_t)lines % 32), (int)((uintptr_t)aligned % 128));
  union { float f; uint32_t u; unsigned char b[4]; } pun = {1.0f};
  printf("%x %d\n", pun.u, pun.b[3]);
  struct packet *packet = malloc(sizeof *packet + 3 * sizeof(short));
  for (packet->length = 0; packet->length < 3; packet->length++) packet->data[packet->length] = -packet->length;
  printf("%zu %d\n", sizeof *packet, packet->data[2]);
  node *list = NULL;
  for (int i = 0; i < 5; i++) { node *n = malloc(sizeof *n); *n = (node){i * i, list}; list = n; }
  for (node **link = &list; *link;) if ((*link)->value % 2) { node *gone = *link; *link = gone->next; free(gone); } else link = &(*link)->next;
  for (node *n = list; n; n = n->next) printf("%d ", n->value);
  enum colour colour = BLUE;
  printf("%d %d %zu\n", colour, BLACK < RED, sizeof colour);
  struct shape *outer = (struct shape *)((char *)&s.at - offsetof(struct shape, at));
  printf("%c %d\n", outer->tag, div(-7, 2).quot + (int)ldiv(9, 4).rem);
}
