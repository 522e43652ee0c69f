#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int sign(int x) { return (x > 0) - (x < 0); }

int main(void) {
  char text[40], padded[6];
  strcat(strcpy(text, "one, two"), ",,three");
  strncat(text, "!?", 1);
  printf("%zu %s %s %s %d\n", strlen(text), strchr(text, 't'), strrchr(text, 't'), strstr(text, "wo"), strchr(text, 'z') == NULL);
  printf("%zu %zu %s %td\n", strspn(text, "eno"), strcspn(text, " "), strpbrk(text, "wh"), strchr(text, 0) - text);
  char *copy = strdup(text), *cursor = copy;
  for (char *token = strtok(text, ", "); token; token = strtok(NULL, ", ")) printf("<%s>", token);
  for (char *field; (field = strsep(&cursor, ","));) printf("[%s]", field);
  free(copy);
  memset(padded, 'x', sizeof padded);
  strncpy(padded, "ab", 4);
  printf(" %d %c %td\n", padded[3], padded[4], (char *)memchr(padded, 'x', 6) - padded);
  strcpy(text, "abcdef");
  memmove(text + 2, text, 5);
  printf("%s %d %d %d %d %d\n", text, sign(strcmp("ab", text)), strncmp(text, "abab!", 4), sign(memcmp("\xff", text, 1)), strcasecmp("ABabCDE", text), sign(strcmp("b", text)));
  int letters = 0, digits = 0, blanks = 0, marks = 0;
  for (int c = -1; c < 256; c++) letters += !!isalpha(c), digits += !!isxdigit(c), blanks += !!isspace(c), marks += !!ispunct(c);
  printf("%d %d %d %d %c%c\n", letters, digits, blanks, marks, toupper('a'), tolower('B'));
  const char *numbers[] = {" -42x", "0x1fg", "017", "+", "99999999999999999999", "1e3", "0x1.8p1", "-inf", ".5.", "1e+"};
  for (int i = 0; i < 10; i++) {
    char *integer_end, *float_end;
    errno = 0;
    long integer = strtol(numbers[i], &integer_end, 0);
    double real = strtod(numbers[i], &float_end);
    printf("%ld [%s] %g [%s] %s\n", integer, integer_end, real, float_end, strerror(errno));
  }
  printf("%d %lu %g\n", atoi("  12 3"), strtoul("-1", NULL, 10), atof("2.5kg"));
}
