#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUCKETS 7

static struct entry { struct entry *next; int count; char word[]; } *table[BUCKETS];

static uint64_t hash(const char *s) {
    uint64_t h = UINT64_C(14695981039346656037);
    while (*s) h = (h ^ (uint8_t)*s++) * 1099511628211u;
    return h;
}

int main(void) {
    char text[] = "send a flag, wait a while; read a flag. send the data, read the data";
    for (char *rest, *word = strtok_r(text, " ,.;", &rest); word; word = strtok_r(NULL, " ,.;", &rest)) {
        struct entry **e = &table[hash(word) % BUCKETS];
        while (*e && strcmp((*e)->word, word)) e = &(*e)->next;
        if (!*e) strcpy((*e = calloc(1, sizeof **e + strlen(word) + 1))->word, word);
        ++(*e)->count;
    }
    for (int i = 0; i < BUCKETS; i++)
        for (struct entry *e = table[i]; e; e = e->next) printf("%d %016" PRIx64 " %s x%d\n", i, hash(e->word), e->word, e->count);
}
