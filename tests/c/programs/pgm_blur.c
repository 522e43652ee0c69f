#include <stdio.h>
#include <stdlib.h>

int main(void) {
    FILE *f = fopen("in.pgm", "wb");
    fprintf(f, "P5\n# a ring\n%d %d\n255\n", 96, 64);
    for (int y = -32; y < 32; y++)
        for (int x = -48; x < 48; x++) putc(abs(x * x + y * y - 600) < 150 ? 255 : x & 15, f);
    f = freopen("in.pgm", "rb", f);
    int width, height, c;
    fscanf(f, "P5 ");
    while ((c = getc(f)) == '#') fscanf(f, "%*[^\n] ");
    ungetc(c, f);
    fscanf(f, "%d %d %*d%*c", &width, &height);
    unsigned char (*image)[width] = malloc(height * sizeof *image);
    printf("%zu rows\n", fread(image, width, height, f));
    for (int y = 1; y < height - 1; y += 6, puts(""))
        for (int x = 1; x < width - 1; x += 3) {
            unsigned sum = 0;
            for (int k = 0; k < 9; k++) sum += image[y + k / 3 - 1][x + k % 3 - 1];
            putchar(" .:+#"[sum / 9 / 52]);
        }
}
