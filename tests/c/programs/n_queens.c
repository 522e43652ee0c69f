#include <stdio.h>

static unsigned place(int n, unsigned columns, unsigned left, unsigned right) {
    static unsigned long calls;
    if (n == 0) return calls;
    calls++;
    unsigned all = ~(~0u << n), found = columns == all;
    for (unsigned open = all & ~(columns | left | right); open; open &= open - 1) {
        unsigned bit = open & -open;
        found += place(n, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return found;
}

int main(void) {
    for (int n = 1; n <= 8; n++) printf("%d: %u\n", n, place(n, 0, 0, 0));
    printf("%u calls\n", place(0, 0, 0, 0));
}
