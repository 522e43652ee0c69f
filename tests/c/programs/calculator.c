#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static char *at;
static double sum(void);

static int accept(char c) {
    while (isblank((unsigned char)*at)) at++;
    return *at == c && at++;
}

static double factor(void) {
    if (accept('-')) return -factor();
    double value;
    if (accept('(')) value = sum(), accept(')');
    else value = strtod(at, &at);
    return accept('^') ? pow(value, factor()) : value;
}

static double product(void) {
    for (double value = factor();;)
        if (accept('*')) value *= factor();
        else if (accept('/')) value /= factor();
        else return value;
}

static double sum(void) {
    double value = product();
    while (1)
        if (accept('+')) value += product();
        else if (accept('-')) value -= product();
        else return value;
}

int main(void) {
    char line[BUFSIZ];
    while ((at = fgets(line, sizeof line, stdin)) != NULL) {
        printf("%g", sum());
        printf(*at == '\n' ? "\n" : " before %s", at);
    }
}
