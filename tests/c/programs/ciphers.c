#include <ctype.h>
#include <stdio.h>
#include <string.h>

char *vigenere(char *text, const char *key, int direction) {
    for (size_t i = 0, k = 0; i < strlen(text); i++) {
        if (!isalpha(text[i])) continue;
        char base = isupper(text[i]) ? 'A' : 'a';
        text[i] = base + (text[i] - base + 26 + direction * (toupper(key[k++ % strlen(key)]) - 'A')) % 26;
    }
    return text;
}

unsigned long long power(unsigned long long base, unsigned exponent, unsigned modulus) {
    return exponent ? power(base * base % modulus, exponent >> 1, modulus) * (exponent & 1 ? base : 1) % modulus : 1;
}

int main(void) {
    char text[] = "Meet at Barrier 9,\tthen \"reduce\"\041";
    puts(vigenere(text, "rank", +1));
    puts(vigenere(text, "RANK", -1));
    unsigned long long sent = power(123456789, 65537, 4292870399u);
    printf("%llu %llo\n", sent, power(sent, 3, 4294967291u));
}
