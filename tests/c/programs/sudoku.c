#include <stdio.h>

char grid[9][9];

int solve(int at) {
    if (at == 81) return 1;
    int r = at / 9, c = at % 9;
    if (grid[r][c] != '.') return solve(at + 1);
    for (char digit = '1'; digit <= '9'; digit++) {
        for (int k = 0; k < 9; k++)
            if (grid[r][k] == digit || grid[k][c] == digit || grid[r / 3 * 3 + k / 3][c / 3 * 3 + k % 3] == digit) goto taken;
        grid[r][c] = digit;
        if (solve(at + 1)) return 1;
        grid[r][c] = '.';
    taken:;
    }
    return 0;
}

int main(void) {
    for (int r = 0; r < 9; r++) scanf(" %9c", grid[r]);
    if (solve(0))
        for (char (*row)[9] = grid; row < grid + 9; row++) printf("%.3s %.3s %.3s\n", *row, *row + 3, &row[0][6]);
}
