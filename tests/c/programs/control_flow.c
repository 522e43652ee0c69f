#include <stdio.h>

static const char *kind(int c) {
  switch (c) {
  case '0' ... '9': return "digit";
  case ' ':
  case '\n': return "blank";
  default: return "other";
  case -1: return "end";
  }
}

static void duff(char *to, const char *from, int count) {
  int n = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { *to++ = *from++;
  case 3:      *to++ = *from++;
  case 2:      *to++ = *from++;
  case 1:      *to++ = *from++;
          } while (--n > 0);
  }
}

static int calls;
static int noisy(int value) { calls++; return value; }

int main(void) {
  for (int i = 0; i < 4; i++) {
    for (int j = 0;; j++) {
      if (j == i) break;
      if (j & 1) continue;
      printf("%d%d ", i, j);
    }
  }
  int n = 27, steps = 0;
  while (n != 1) n = n % 2 ? 3 * n + 1 : n / 2, steps++;
  do steps++; while (0);
  printf("%d\n%s %s %s %s\n", steps, kind('4'), kind(' '), kind('x'), kind(-1));
  char copy[12] = "";
  duff(copy, "abcdefghijk", 7);
  puts(copy);
  int tries = 0;
again:
  if (++tries < 3) goto again;
  for (int i = 0; i < 9; i++)
    for (int j = 0; j < 9; j++)
      if (i * j == 42) { printf("%d %d %d\n", tries, i, j); goto done; }
done:
  printf("%d ", noisy(0) && noisy(1));
  printf("%d ", noisy(2) || noisy(1));
  printf("%d %d\n", !noisy(0) && (noisy(0) || noisy(3)), 0 ?: 5);
  printf("%d\n", calls);
  for (int score = 40; score <= 100; score += 20)
    if (score < 50) puts("fail"); else if (score < 70) puts("pass"); else if (score < 90) puts("good"); else puts("best");
  for (int i = 0; i < 5; i++) {
    switch (i) { int unused; case 1: continue; case 2: printf("two "); case 3: printf("three "); break; }
    printf("%d;", i);
  }
  switch (4000000000u) { case 4000000000u: puts("large"); }
}
