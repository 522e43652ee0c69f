#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

struct tree { int key, height; struct tree *child[2]; };

static inline int height(const struct tree *t) { return t ? t->height : 0; }

static struct tree *measured(struct tree *t) {
    t->height = 1 + MAX(height(t->child[0]), height(t->child[1]));
    return t;
}

static struct tree *lift(struct tree *t, _Bool side) {
    struct tree *top = t->child[side];
    t->child[side] = top->child[!side];
    top->child[!side] = measured(t);
    return measured(top);
}

static struct tree *insert(struct tree *t, int key) {
    if (!t) return t = calloc(1, sizeof *t), t->key = key, measured(t);
    int side = key > t->key;
    struct tree *below = t->child[side] = insert(t->child[side], key);
    if (below->height - height(t->child[!side]) < 2) return measured(t);
    if (height(below->child[!side]) > height(below->child[side])) t->child[side] = lift(below, !side);
    return lift(t, side);
}

static void draw(struct tree *t, int depth) {
    if (t == 0) return;
    draw(t->child[1], depth + 1);
    printf("%*d\n", 4 * depth + 2, t->key);
    draw(t->child[0], depth + 1);
    free(t);
}

int main(void) {
    struct tree *root = NULL;
    for (int i = 0; i < 15; i++) root = insert(root, i * i % 31);
    draw(root, 0);
}
