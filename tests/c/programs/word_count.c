#include <ctype.h>
#include <stdio.h>

int main(void) {
    int c, lines = 0, words = 0, characters = 0, inside = 0, letters[26] = {0};
    while ((c = getchar()) != EOF) {
        characters++;
        lines += c == '\n';
        if (isspace(c)) inside = 0;
        else if (!inside) inside = 1, words++;
        if (isalpha(c)) letters[tolower(c) - 'a']++;
    }
    printf("%7d%7d%7d\n", lines, words, characters);
    for (c = 0; c < 26; c++)
        if (letters[c] > 3) printf("%c %.*s\n", 'a' + c, letters[c], "####################");
}
