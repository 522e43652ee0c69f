#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifndef WAYS
#define WAYS 2
#endif
#if WAYS & (WAYS - 1) || !defined(UINT64_MAX)
#error "WAYS must be a power of two"
#endif

typedef union {
    uint64_t whole;
    struct { uint64_t offset : 4, set : 2, tag : 58; } part;
} address;

int main(void) {
    struct line { bool valid : 1, dirty : 1; unsigned age; unsigned long tag; } cache[4][WAYS] = {0};
    address a;
    char kind;
    for (unsigned now = 1; scanf(" %c %lx,%*d", &kind, &a.whole) == 2; now++) {
        struct line *set = cache[a.part.set], *line = set;
        bool hit = false;
        for (int w = 0; w < WAYS && !hit; w++)
            if ((hit = set[w].valid && set[w].tag == a.part.tag) || set[w].age < line->age) line = set + w;
        printf("%c %#lx %s%s\n", kind, a.whole, hit ? "hit" : "miss", !hit && line->dirty ? ", written back" : "");
        *line = (struct line){true, kind == 'S' || (hit && line->dirty), now, a.part.tag};
    }
}
