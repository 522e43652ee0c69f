#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct header { size_t size; int used; } header;
static alignas(64) unsigned char arena[512];
#define NEXT(h) ((header *)((unsigned char *)((h) + 1) + (h)->size))
#define WALK(h) for (header *h = (header *)arena; (uintptr_t)h < (uintptr_t)(arena + sizeof arena); h = NEXT(h))

void *take(size_t size) {
    size = (size + 15) & ~(size_t)15;
    WALK(h) if (!h->used && h->size > size + sizeof *h) {
        size_t rest = h->size - size - sizeof *h;
        *h = (header){size, 1};
        *NEXT(h) = (header){rest};
        return (void *)(((uintptr_t)(h + 1) + 15) / 16 * 16);
    }
    return NULL;
}

int main(void) {
    ((header *)arena)->size = sizeof arena - sizeof(header);
    char *a = take(100), *b = strcpy(take(6), "block");
    ((header *)a - 1)->used = 0;
    a = take(20);
    printf("%s at %td, %p\n", b, b - a, take(1000));
    WALK(h) printf("%3zu %s\n", h->size, h->used ? "used" : "free");
}
