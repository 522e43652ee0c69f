#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

int matches(const char *pattern, const char *text) {
    switch (*pattern) {
    case '\0': return !*text;
    case '*': return matches(pattern + 1, text) || (*text && matches(pattern, text + 1));
    case '?': return *text && matches(++pattern, ++text);
    }
    return *pattern == *text && matches(pattern + 1, text + 1);
}

int main(void) {
    char names[][12] = {"main.c", "grid.h", "Makefile", "grid.c.orig", ".c"};
    for (int i = 0; i < 5; i++) {
        const char *dot = strrchr(names[i], '.');
        printf("%-12s %d %d %s\n", names[i], matches("?*.c", names[i]), matches("g*d.*", names[i]), dot ? dot + 1 : "none");
    }
    char text[64] = "abracadabra, cadabra";
    for (char *at = text; (at = strstr(at, "abra")); at += 2) {
        memmove(at + 2, at + 4, strlen(at + 4) + 1);
        memcpy(at, "<>", 2);
    }
    printf("%s %d\n", text, (int)(strcasestr(text, "CAD") - text));
}
