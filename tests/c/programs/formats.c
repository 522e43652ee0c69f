#include <math.h>
#include <stdarg.h>
#include <stdio.h>

struct pair { int a; double b; };

static void say(const char *format, ...) {
  va_list list, again;
  va_start(list, format);
  va_copy(again, list);
  char text[16];
  int length = vsnprintf(text, sizeof text, format, list);
  vfprintf(stdout, format, again);
  printf("|%s|%d\n", text, length);
  va_end(again);
  va_end(list);
}

static double total(const char *kinds, ...) {
  va_list list;
  double sum = 0;
  for (va_start(list, kinds); *kinds; kinds++)
    sum += *kinds == 'i' ? va_arg(list, int) : *kinds == 'd' ? va_arg(list, double) : va_arg(list, struct pair).b;
  va_end(list);
  return sum;
}

int main(void) {
  printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%8.3d] [%.0d] [%*d] [%-*d]\n", 42, 42, -42, 42, 42, 7, -7, 0, -4, 1, 3, 2);
  printf("[%x] [%#X] [%#o] [%#o] [%#06x] [%hhd] [%hu] [%lld] [%zu] [%%] [%c] [%3c]\n", -1, 255, 8, 0, 10, 200, -1, -1LL << 40, sizeof 1L, 'a', 'b');
  printf("[%s] [%8s] [%-8s] [%.2s] [%.*s] [%p]\n", "abc", "abc", "abc", "abc", 1, "abc", NULL);
  double values[] = {0, 0.5, 1.5, 2.5, -1e-5, 0.0001, 123456.789, 999999.5, 1e21, 1.0 / 3, 5e-324, INFINITY, NAN};
  for (int i = 0; i < 13; i++) {
    double v = values[i];
    printf("%f %.0f %#.0f %010.2f %+e %.0E %g %.3G %.10g %a %.1a\n", v, v, v, v, v, v, v, v, v, v, v);
  }
  printf("%.30f %#g\n", 0.1, 1.5);
  say("%s and %d and %.2f", "something", 12, 2.5f);
  printf("%g\n", total("idpi", (char)1, 2.5f, (struct pair){1, 10}, -4));
  char text[32], word[8], rest[16], letter;
  int a, b, used, count = sprintf(text, "%d:%x", -12, 255);
  float f; double d; long l;
  printf("%d %d\n", count, snprintf(NULL, 0, "%s", text));
  count = sscanf(text, "%d:%x", &a, &b);
  printf("%d %d %d\n", count, a, b);
  count = sscanf(" 1.5e2, -.25 0x1F skip abcdefghij k=v w", "%f ,%lf %li %*s %7s%c%[^=]=%n", &f, &d, &l, word, &letter, rest, &used);
  printf("%d %g %g %ld %s %c [%s] %d\n", count, f, d, l, word, letter, rest, used);
  printf("%d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a));
  fputs("a", stdout); fputc('b', stdout); putchar('c'); fwrite("def\n", 1, 4, stdout); fflush(stdout);
}
