#include <stddef.h>
#include <stdio.h>
#include <string.h>

struct __attribute__((packed)) three { int flag : 1, count : 20; };
struct __attribute__((packed)) seven { unsigned long low : 3, middle : 51; };
#pragma pack(push, 2)
struct two { char kind; double value; unsigned a : 7, b : 30; };
#pragma pack(1)
struct one { char kind; struct two inner; };
#pragma pack(pop)
struct natural { char kind; double value; };

static void dump(const void *object, size_t size) {
  for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)object)[i]);
  puts("");
}

int main(void) {
  static struct three three = {-1, -5};
  struct seven seven = {0};
  struct two two;
  memset(&two, 0, sizeof two);
  three.count *= 1000;
  seven.middle = 0x7123456789abc, seven.low = 5;
  two.a = 0x55, two.b = 0x2aaaaaab;
  dump(&three, sizeof three), dump(&seven, sizeof seven), dump(&two, sizeof two);
  printf("%d %lx %x\n", three.count, (unsigned long)seven.middle, two.b);
  printf("%zu %zu %zu\n", offsetof(struct two, value), sizeof(struct one), sizeof(struct natural));
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  switch (10000000000000000000ul) { case 1 ... 18000000000000000000ul: puts("in range"); }
#endif
}
