#include <stddef.h>
#include <stdio.h>

struct link { struct link *previous, *next; };
struct task { char name; int left; struct link in_queue; };
#define OWNER(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

static struct link queue = {&queue, &queue};

static void append(struct link *l) {
    *l = (struct link){queue.previous, &queue};
    queue.previous = queue.previous->next = l;
}

int main(void) {
    struct task tasks[] = {{'A', 7}, {'B', 2}, {'C', 11}, {'D', 3}};
    for (int i = 0; i < 4; i++) append(&tasks[i].in_queue);
    for (int clock = 0; queue.next != &queue;) {
        struct task *t = OWNER(queue.next, struct task, in_queue);
        (queue.next = queue.next->next)->previous = &queue;
        for (int slice = 3; slice-- && t->left; t->left--, clock++) putchar(t->name);
        t->left ? append(&t->in_queue) : (void)printf(" ends at %d\n", clock);
    }
}
