#include <stdio.h>

#define STR(...) #__VA_ARGS__
#define SHOW(...) puts(STR(__VA_ARGS__))
#define JOIN(a, b) a##b
#define JOIN3(a, b, c) a##b##c
#define LOG(format, ...) printf("[%s] " format "\n", __func__, ##__VA_ARGS__)
#define NAMED(args...) printf(args)
#define MAX(a, b) ({ typeof(a) x = (a), y = (b); x > y ? x : y; })
#define SWAP(type, a, b) do { type t = a; a = b; b = t; } while (0)
#define COLOURS(X) X(red) X(green) \
  X(blue)
#define AS_ENUM(name) name,
#define AS_TEXT(name) #name,
#define self self + 1
#define ping(x) pong(x) + x
#define pong(x) ping(x * 2)
#define EMPTY
#define APPLY(f, x) f(x)
#define TWICE(x) x x
#define COUNT(...) PICK(__VA_ARGS__, 3, 2, 1)
#define PICK(a, b, c, n, ...) n

#if GIVEN * 2 == 14 && defined(STR) && !defined NOTHING && (-1 < 0u) == 0 && (1 || 1 / 0) && 'a' == 97
#  define CHOSEN 1
#elif 1 / 0
#  error this isn't reached
#else
#  bogus
#endif
#ifndef CHOSEN
#  if garbage (
#  endif
#endif
#undef GIVEN
#pragma unknown to all

enum { COLOURS(AS_ENUM) COLOUR_COUNT };
const char *names[] = {COLOURS(AS_TEXT)};

int main(void) {
  int JOIN(va, lue) = JOIN(4, 2), other = 1;
  SWAP(int, value, other);
  LOG("plain");
  LOG("%d %d %s", MAX(value++, 0), CHOSEN, names[COLOUR_COUNT - 1]);
  NAMED("%d %d %d %d\n", value, __LINE__, COUNT(a, b), COUNT((a, b)));
  SHOW(self);
  SHOW(ping(1));
  SHOW(JOIN3(, , ) JOIN3(a, , c) JOIN3(, b, ) JOIN(+, =));
  SHOW(APPLY(TWICE, APPLY(TWICE, z)) TWICE);
  puts(STR(  "quoted\n"   'c'  spaced /* comment */ out  ));
  pri\
ntf("%s\n", "joi\
ned" " " u8"é\u00e9" "\x41\101"); // a comment \
  that goes on
  puts(STR(a\n"b\n"));
#if 0xFFFFFFFF > -1 && !(0xFFFFFFFFu > -1) && 0xFFFFFFFFFFFFFFFF > 0
  puts("64 bits");
#endif
#line 500
  printf("%d\n", __LINE__);
}
