#include <stdio.h>
#include <stdlib.h>

typedef struct node { int value; struct node *next; } node;

void insert(node **at, int value) {
    while (*at && (*at)->value < value) at = &(*at)->next;
    node *fresh = (node *)malloc(sizeof(node));
    *fresh = (node){value, *at};
    *at = fresh;
}

void drop_if(node **at, int (*unwanted)(int)) {
    for (node *n; (n = *at);)
        if (unwanted(n->value)) *at = n->next, free(n);
        else at = &n->next;
}

node *reverse(node *list, node *done) {
    if (!list) return done;
    node *rest = list->next;
    list->next = done;
    return reverse(rest, list);
}

int odd(int n) { return n & 1; }

int main() {
    node *list = NULL;
    for (int i = 1; i < 20; i++) insert(&list, i * 37 % 23 - 9);
    drop_if(&list, odd);
    for (node *n = reverse(list, NULL); n; n = n->next) printf("%d%s", n->value, n->next ? " -> " : "\n");
}
