#include <stdio.h>

struct item { const char *name; int sizes[3]; struct { char code[4]; double price; } sale; };
static struct item items[] = {
  {"pen", {1, 2}, {"ab", 1.5}},
  "ink", 3, 4, 5, "cde", 2.5,
  [3] = {.sale.price = 9, .name = "pad", .sizes[1] = 7, 8},
};
int grid[2][3] = {1, 2, 3, 4}, sparse[] = {[4] = 1, 2, [1 ... 2] = 9};
int *corner = &grid[1][0], *past = sparse + 6, *literal = (int[]){7, 8};
char words[][6] = {"one", {"two"}, {'t', 'h'}, "exact6"};
const int base = 6;
long derived = base * 7 + sizeof grid;
union { char c; int i; } chosen = {.i = 0x4142};
struct { unsigned a : 4, b : 4; int rest[]; } tail = {1, 2, {10, 20}};
struct ring { struct ring *next; } ring = {&ring};
int tentative, tentative;
extern int later[];
static int square(int x) { return x * x; }
int (*table[])(int) = {square, &square, 0};
static int count(void) { static int calls = 10; return calls++; }

int main(void) {
  for (unsigned i = 0; i < sizeof items / sizeof *items; i++) {
    struct item *it = &items[i];
    printf("%s %d %d %d [%s] %g\n", it->name ? it->name : "-", it->sizes[0], it->sizes[1], it->sizes[2], it->sale.code, it->sale.price);
  }
  for (int *p = sparse; p != past; p++) printf("%d ", *p);
  printf("%d %d %d %ld %c\n", *corner, grid[1][2], literal[1], derived, chosen.c);
  printf("%s %s %s %.6s %zu\n", words[0], words[1], words[2], words[3], sizeof words);
  printf("%d %d %d %d %d\n", tail.b, tail.rest[1], ring.next->next == &ring, tentative, later[1]);
  count();
  printf("%d %d %d\n", table[0](3), (*table[1])(4), count());
  for (int lap = 0; lap < 2; lap++) {
    int local[5] = {lap, [3] = lap + 1}, scalar = {3};
    char text[20] = "a longer text";
    struct item copy[] = {items[1], {.sizes = {[2] = lap}}};
    printf("%d %d %d %d %s %d %s %d\n", local[0], local[3], local[4], scalar, text, text[19], copy[0].sale.code, copy[1].sizes[2]);
    local[4] = text[19] = 1;
  }
}
int later[] = {5, 6};
