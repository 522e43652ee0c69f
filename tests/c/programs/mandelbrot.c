#include <stdio.h>

struct complex { float re, im; };

int escape(struct complex c) {
    struct complex z = c;
    int n;
    for (n = 0; n < 60 && z.re * z.re + z.im * z.im < 4.0; n++)
        z = (struct complex){z.re * z.re - z.im * z.im + c.re, 2 * z.re * z.im + c.im};
    return n;
}

int main(void) {
    for (float y = -1.1; y < 1.15; y += 0.2) {
        char row[64], *end = row;
        for (float x = -2; x < 0.6f; x += 0.05) *end++ = "0123456789 "[escape((struct complex){.im = y, .re = x}) % 50 % 11];
        printf("%.*s|\n", (int)(end - row), row);
    }
}
