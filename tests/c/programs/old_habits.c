/* All of this earns no more than a warning from gcc 12. */
typedef int number;
static counter;
int unspecified();
void nothing() {}

main() {
  char *text = malloc(8);
  int values[2] = {1, 2, 3}, *pointer = text;
  unsigned *other = values;
  long address = pointer;
  strcpy(text, "late");
  printf("%s %d %g %d %d\n", text, later(3), sqrt(16), unspecified(2, 0.5f), *other);
  nothing();
  narrowed(300, -1, 0.1);
  report();
  { number number = 4; counter += number; }
  number (parenthesised) = 2;
  void *bytes = text;
  printf("%d %d %s %c %d\n", counter, parenthesised, (char *)(bytes + 1), 2[text], (char *)address == text);
  return 0;
}

int later(int x) { return x * 2; }
int unspecified(int x, double y) { return x / y; }

double scale(value, factor, label) char *label; float factor; { return puts(label) * value * factor; }
int report(void) { return printf("%g %d\n", scale(3, 0.5, "old style"), __builtin_popcount(255) + __builtin_clz(1) + __builtin_ctzll(8)); }
narrowed(c, s, x) char c; unsigned short s; float x; { return printf("%d %d %.12f\n", c, s, x); }
