/* Every rank works through the same PLAN of messages. A receiver takes them with wildcards, and
   checks that each sender's come in order, with every byte intact and no other byte touched. */
#include "prelude.h"

static const struct { int from, to, size, skew, how; } plan[] = {PLAN};
enum { COUNT = sizeof plan / sizeof *plan, ROOM = 20000, GUARD = 0xEE };

static int next[9]; /* where to look for each sender's next message */
static int expected, received;
static MOC_Request incoming;
static unsigned char pattern[ROOM + 512];

static void post(void) {
  memset(b, GUARD, ROOM + 32);
  MOC_Irecv(b + 1 + (me + received) % 16, ROOM, MOC_BYTE, MOC_ANY_SOURCE, MOC_ANY_TAG, WORLD, &incoming);
}

static void serve(void) {
  int done = 0, size;
  if (received < expected) MOC_Test(&incoming, &done, &status);
  if (!done) return;
  int *i = &next[status.MOC_SOURCE];
  while (plan[*i].from != status.MOC_SOURCE || plan[*i].to != me) ++*i;
  unsigned char *in = b + 1 + (me + received) % 16;
  MOC_Get_count(&status, MOC_BYTE, &size);
  assert(status.MOC_TAG == *i && size == plan[*i].size);
  assert(!memcmp(in, pattern + 16 * (*i % 16) + plan[*i].skew, size));
  assert(in[-1] == GUARD && in[size] == GUARD);
  ++*i;
  if (++received < expected) post();
}

int main(int argc, char **argv) {
  static MOC_Request sends[COUNT];
  START;
  for (unsigned i = 0, x = 1; i < sizeof pattern / 4; i++) ((unsigned *)pattern)[i] = x = x * 69069 + 1;
  for (int i = 0; i < COUNT; i++) expected += plan[i].to == me;
  if (expected) post();
  for (int i = 0; i < COUNT; i++) {
    if (plan[i].from != me) continue;
    const unsigned char *out = pattern + 16 * (i % 16) + plan[i].skew;
    while (plan[i].how ? MOC_Bsend(out, plan[i].size, MOC_BYTE, plan[i].to, i, WORLD)
                       : MOC_Issend(out, plan[i].size, MOC_BYTE, plan[i].to, i, WORLD, &sends[i]))
      serve();
  }
  while (received < expected) serve();
  for (int i = 0; i < COUNT; i++) MOC_Wait(&sends[i], &status);
  int total;
  MOC_Reduce(&received, &total, 1, MOC_INT, MOC_SUM, 0, WORLD);
  if (me == 0) printf("%d", total);
  return MOC_Finalize();
}
