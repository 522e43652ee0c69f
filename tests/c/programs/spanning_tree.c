#include <stdio.h>
#include <stdlib.h>

int parent[12];
int find(int);

int compare(const int (*a)[3], const int (*b)[3]) { return (*a)[2] - (*b)[2]; }

int main(void) {
    int edges[40][3], total = 0;
    for (int i = 0; i < 12; i++) parent[i] = i;
    for (int *value = edges[0], i = 0; i < 120; i++) *value++ = rand() % 12;
    qsort(edges, 40, sizeof edges[0], (int (*)(const void *, const void *))compare);
    for (int i = 0; i < 40; i++) {
        int a = find(edges[i][0]), b = find(edges[i][1]);
        if (a != b) printf("%d-%d ", edges[i][0], edges[i][1]), parent[a] = b, total += edges[i][2];
    }
    printf("weigh %d\n", total);
}

int find(int x) { return parent[x] == x ? x : (parent[x] = find(parent[x])); }
