#include <stdio.h>

int main(void) {
    int a = 0, b = 0, used = 0, got;
    char word[16], c;
    float x;
    long double wide;
    unsigned short small;
    got = scanf("%d,%i %n", &a, &b, &used);
    printf("%d: %d %d %d\n", got, a, b, used);
    got = scanf("%3d%2s%c", &a, word, &c);
    printf("%d: %d %s %c\n", got, a, word, c);
    got = scanf("%d", &a);
    printf("%d, stopped at %c\n", got, getchar());
    got = scanf(" %15[^:]: %f%% %*s %Lf %hx", word, &x, &wide, &small);
    printf("%d: %s %g %Lg %u\n", got, word, x, wide, small);
    got = scanf("%d", &a);
    printf("%d, stopped at %c\n", got, getchar());
    while (scanf("%d", &a) == 1) printf("%d (eof %d) ", a, feof(stdin));
    got = scanf("%s", word);
    printf("%d %d\n", got, feof(stdin));
}
