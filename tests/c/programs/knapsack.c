#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define max(a, b) ({ __typeof__(a) x = (a), y = (b); x > y ? x : y; })

static const struct { const char *name; short weight, value; } items[] = {
    {"map", 9, 150}, {"rope", 23, 35}, {"water", 53, 200}, {"bread", 50, 160}, {"torch", 15, 60}, {"tent", 68, 45},
};

int main(void) {
    const int room = 120;
    int best[COUNT(items) + 1][room + 1];
    for (size_t i = 0; i <= COUNT(items); i++)
        for (int w = 0; w <= room; w++)
            best[i][w] = !i ? 0 : w < items[i - 1].weight ? best[i - 1][w]
                : max(best[i - 1][w], best[i - 1][w - items[i - 1].weight] + items[i - 1].value);
    for (int i = COUNT(items), w = room; i > 0; i--)
        if (best[i][w] != best[i - 1][w]) printf("%s ", items[i - 1].name), w -= items[i - 1].weight;
    printf("= %d, in %zu bytes\n", best[COUNT(items)][room], sizeof best);
}
