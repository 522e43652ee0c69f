#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    int n, edges;
    if (scanf("%d %d", &n, &edges) != 2) return 1;
    int weight[n][n], distance[n], from[n];
    bool done[n];
    memset(weight, 0, sizeof weight);
    for (int a, b, w; edges-- && scanf("%d%d%d", &a, &b, &w) == 3;) weight[a][b] = weight[b][a] = w;
    for (int i = 0; i < n; i++) distance[i] = i ? INT_MAX : 0, done[i] = false, from[i] = -1;
    for (;;) {
        int best = -1;
        for (int i = 0; i < n; i++)
            if (!done[i] && distance[i] != INT_MAX && (best < 0 || distance[i] < distance[best])) best = i;
        if (best < 0) break;
        done[best] = true;
        for (int i = 0; i < n; i++)
            if (weight[best][i] && distance[best] + weight[best][i] < distance[i])
                distance[i] = distance[from[i] = best] + weight[best][i];
    }
    for (int i = 0; i < n; i++, putchar('\n')) {
        printf("%10d:", distance[i]);
        for (int at = i; ~at; at = from[at]) printf(" %d", at);
    }
}
