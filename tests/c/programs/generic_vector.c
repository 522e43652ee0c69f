#include <stdio.h>
#include <stdlib.h>

#define DEFINE_VECTOR(T)                                                  \
    typedef struct { T *items; size_t count, room; } T##_vector;          \
    static void T##_push(T##_vector *v, T item) {                         \
        if (v->count == v->room)                                          \
            v->items = realloc(v->items, (v->room = v->room * 2 ?: 1) * sizeof item); \
        v->items[v->count++] = item;                                      \
    }
#define push(v, ...) _Generic((v), int_vector *: int_push, point_vector *: point_push)(v, __VA_ARGS__)
#define for_each(item, v) for (typeof((v).items) item = (v).items; item < (v).items + (v).count; item++)
#define LOG(format, ...) printf("%s:%d: " format "\n", __func__, __LINE__, ##__VA_ARGS__)

typedef struct { short x, y; } point;
DEFINE_VECTOR(int)
DEFINE_VECTOR(point)

int main(void) {
    int_vector chain = {0};
    point_vector peaks = {NULL};
    for (int n = 27; n != 1; n = n % 2 ? 3 * n + 1 : n / 2) push(&chain, n);
    for_each(n, chain) if (*n > 4000) push(&peaks, (point){n - chain.items, *n * 5});
    LOG("%zu of %zu", chain.count, chain.room);
    for_each(p, peaks) LOG("(%d, %d)", p->x, p->y);
    LOG("done");
}
