#include <stdio.h>
#include <string.h>

struct step { signed char row, column; };

int main(void) {
    char maze[10][32];
    int rows = 0;
    while (fgets(maze[rows], sizeof *maze, stdin)) maze[rows][strcspn(maze[rows], "\n")] = '\0', rows++;
    static const struct step moves[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    struct step queue[16] = {{1, 1}}, from[10][32], at;
    unsigned char head = 0, tail = 1;
    while (at = queue[head++ & 15], maze[at.row][at.column] != 'E')
        for (int m = 0; m < 4; m++) {
            struct step to = {at.row + moves[m].row, at.column + moves[m].column};
            char *cell = &maze[to.row][to.column];
            if (!strchr(" E", *cell)) continue;
            if (*cell == ' ') *cell = '.';
            from[to.row][to.column] = at;
            queue[tail++ & 15] = to;
        }
    while (at = from[at.row][at.column], maze[at.row][at.column] != 'S') maze[at.row][at.column] = '*';
    for (int r = 0; r < rows; r++) puts(maze[r]);
}
