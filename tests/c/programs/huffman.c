#include <stdio.h>

typedef struct Node Node;
struct Node { unsigned weight; char letter; Node *left, *right; };
static Node pool[64], *heap[32];
static int made, size;

static void push(Node node) {
    int i = ++size;
    for (; i > 1 && heap[i / 2]->weight > node.weight; i /= 2) heap[i] = heap[i / 2];
    *(heap[i] = pool + made++) = node;
}

static Node *pop(void) {
    Node *top = heap[1], *last = heap[size--];
    int i = 1;
    for (int child; (child = 2 * i) <= size; i = child) {
        child += child < size && heap[child + 1]->weight < heap[child]->weight;
        if (last->weight <= heap[child]->weight) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return top;
}

static void list(const Node *n, char *code, int depth) {
    if (!n->left) return (void)printf("'%c' %2u %.*s\n", n->letter, n->weight, depth, code);
    code[depth] = '0', list(n->left, code, depth + 1);
    code[depth] = '1', list(n->right, code, depth + 1);
}

int main(void) {
    unsigned counts[128] = {0};
    for (char *c = "a message passes " "as messages pass"; *c;) counts[(int)*c++]++;
    for (int c = 0; c < 128; c++)
        if (counts[c]) push((Node){counts[c], c});
    while (size > 1) {
        Node *a = pop(), *b = pop();
        push((Node){a->weight + b->weight, .left = a, b});
    }
    list(pop(), (char[32]){0}, 0);
}
