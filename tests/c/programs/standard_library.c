#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct { int key, order; } entry;
static int by_key(const void *a, const void *b) { entry x = *(const entry *)a; return x.key - ((const entry *)b)->key; }
static void goodbye(void) { puts("goodbye"); }
static void leave(int depth) { if (depth) leave(depth - 1); else exit(0); }

int main(int argc, char *argv[]) {
  for (int option; (option = getopt(argc, argv, "vn:")) != -1;) printf("%c %s\n", option, option == 'n' ? optarg : "");
  printf("%s %d\n", argv[optind], argv[argc] == NULL);
  printf("%d\n", rand());
  unsigned seeds[] = {0, 42, 4000000000u};
  for (int i = 0; i < 3; i++) {
    srand(seeds[i]);
    srand48(seeds[i]);
    printf("%d %ld %d %.12f %ld\n", rand(), random(), rand_r(&seeds[i]), drand48(), lrand48());
  }
  entry entries[20], wanted = {7};
  for (int i = 0; i < 20; i++) entries[i] = (entry){rand() % 5, i};
  entries[3].key = 7;
  qsort(entries, 20, sizeof *entries, by_key);
  for (int i = 0; i < 20; i++) printf("%d.%d ", entries[i].key, entries[i].order);
  printf("%d\n", ((entry *)bsearch(&wanted, entries, 20, sizeof wanted, by_key))->order);
  char names[][8] = {"pear", "apple", "fig"};
  qsort(names, 3, 8, (int (*)(const void *, const void *))strcmp);
  puts(names[0]);
  int *grown = NULL, *zeros = calloc(100, sizeof *zeros);
  for (int i = 0; i < 500; i++) (grown = realloc(grown, (i + 1) * sizeof *grown))[i] = i, free(strdup("hole"));
  void *page, *line = aligned_alloc(64, 64);
  assert(posix_memalign(&page, 4096, 10) == 0);
  printf("%d %d %d %d\n", grown[123] + grown[499], zeros[99], (int)((uintptr_t)line % 64), (int)((uintptr_t)page % 4096));
  int *rounded = (int *)(((uintptr_t)grown + 31) & ~(uintptr_t)31);
  printf("%d\n", *rounded == rounded - grown);
  int exponent; double whole, fraction = frexp(48, &exponent), rest = modf(-2.75, &whole);
  printf("%.12f %.12f %.12f %.12f %.6f\n", sqrt(2), pow(2, 0.3), exp(log(10)), atan2(1, -1) - M_PI, sinf(1));
  printf("%g %g %g %g %ld %g %d %g %g %d\n", floor(-1.5), ceil(1.2), round(2.5), fmod(7, -3), lround(-2.5), fraction, exponent, whole, rest, abs(-3));
  atexit(goodbye);
  leave(3);
  return 1;
}
