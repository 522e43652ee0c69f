#include <stdio.h>
#include <string.h>

typedef struct { char cell[8][12]; } Board;

Board next(Board now) {
    Board then = {0};
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 12; x++) {
            int around = -now.cell[y][x];
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++) around += now.cell[(y + dy + 8) % 8][(x + dx + 12) % 12];
            then.cell[y][x] = around == 3 || (around == 2 && now.cell[y][x]);
        }
    return then;
}

int main(void) {
    const Board glider = {{[0][1] = 1, [1][2] = 1, [2] = {1, 1, 1}}};
    Board board = next(glider);
    int period = 1;
    for (; memcmp(&board, &glider, sizeof board); period++) board = next(board);
    printf("period %d\n", period);
    for (int y = 0; y < 4; y++, puts(""))
        for (int x = 0; x < 6; x++) putchar(next(next(board)).cell[y][x] ? '#' : '.');
}
