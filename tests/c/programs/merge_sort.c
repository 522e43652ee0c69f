#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long inversions;

static void sort(int *a, int n) {
    if (n < 2) return;
    int half = n / 2, i = 0, j = half, k = 0;
    sort(a, half);
    sort(a + half, n - half);
    int *merged = alloca(n * sizeof *a);
    while (i < half || j < n)
        if (j == n || (i < half && a[i] <= a[j])) merged[k++] = a[i++];
        else inversions += half - i, merged[k++] = a[j++];
    memcpy(a, merged, n * sizeof *a);
}

int main(void) {
    int a[2000];
    srand(42);
    for (int i = 0; i < 2000; i++) a[i] = rand() % 10000;
    sort(a, 2000);
    printf("%d %d %d, %ld inversions\n", a[0], a[1000], a[1999], inversions);
}
