#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static size_t least(int count, ...) {
    va_list values;
    va_start(values, count);
    size_t result = -1;
    while (count--) {
        size_t value = va_arg(values, size_t);
        if (value < result) result = value;
    }
    va_end(values);
    return result;
}

size_t distance(char const a[], char const b[]) {
    size_t n = strlen(b), row[n + 1];
    for (size_t j = 0; j <= n; j++) row[j] = j;
    for (; *a; a++) {
        size_t corner = row[0]++;
        for (size_t j = 1; j <= n; j++) {
            size_t above = row[j];
            row[j] = least(3, above + 1, row[j - 1] + 1, corner + (*a != b[j - 1]));
            corner = above;
        }
    }
    return row[n];
}

int main(void) {
    for (const char **word = (const char *[]){"scatter", "gather", "", "allgather", "barrier", NULL}; word[1]; word++)
        printf("'%s' to '%s': %zu\n", word[0], word[1], distance(*word, word[1]));
}
