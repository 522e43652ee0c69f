#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

#define TYPE(x) _Generic((x), char: "char", int: "int", unsigned: "unsigned", long: "long", \
  unsigned long: "unsigned long", long long: "long long", float: "float", double: "double", char *: "string", default: "other")

int main(void) {
  signed char c = 127; unsigned char u = 255; short s = -1; unsigned short us = 65535;
  unsigned big = 4000000000u; long l = -1; bool b = 256; float f = 0.1f; double d = -3.99;
  c++; u += 2; s >>= 1; us *= us; b++;
  printf("%d %d %d %d %d\n", c, u, s, us, b);
  printf("%d %d %d %d\n", -1 < big, l < big, -1 < sizeof c, (char)200);
  printf("%u %ld %lu\n", big + big, big + l, (unsigned long)s);
  printf("%d %d %d %d\n", -7 / 2, -7 % 2, 7 / -2, -7 >> 1);
  printf("%d %u %ld %lu %d\n", (int)d, (unsigned)3e9, (long)(d * 1e12), (unsigned long)(d * -4e18), (unsigned char)(d * -50));
  printf("%.10f %.10f %.17g %.1f\n", f, f * 3, f * 3.0, (float)16777217);
  printf("%f %f\n", (double)UINT64_MAX, (float)big);
  printf("%s %s %s %s %s %s\n", TYPE('a'), TYPE(c + c), TYPE(big + 1L), TYPE(f + 1), TYPE("x"), TYPE(1 ? 1 : 2.0));
  printf("%s %s %s %s\n", TYPE(2147483648), TYPE(0x80000000), TYPE(1LL << 2), TYPE(sizeof 1));
  printf("%d %ld %" PRIu64 " %" PRIx32 "\n", INT_MIN, LONG_MIN, UINT64_MAX, UINT32_C(0xdeadbeef));
  printf("%g %g %g %g\n", FLT_EPSILON, DBL_EPSILON, DBL_MAX, DBL_MIN);
  int i = 7; i *= 1.5; i /= 0.3f; i <<= 2; i %= 50; i ^= ~0u;
  printf("%d %u %d %d\n", i, -big, ~u, !d);
  b = 0.25; f++; d -= 1; long double wide = 1.5L;
  printf("%d %f %f %Lf %zu\n", b, f, -d, wide * 2, sizeof wide);
  printf("%d %d %d %d %d %x\n", '\377', '\x41', '\n', 010, 0b101, 'ab');
  double zero = 0, nan = zero / zero;
  printf("%d %d %d %d %d %g\n", nan == nan, nan != nan, nan < 1, nan >= 1, !(nan <= 1), -zero);
  printf("%ld %d\n", (long)(void *)(long)-5, (int)(intptr_t)(void *)(intptr_t)i);
}
