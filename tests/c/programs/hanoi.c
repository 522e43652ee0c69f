#include <stdio.h>
#include <stdlib.h>

static int moves;
static FILE *log_file;

static void summary(void) { printf("%d moves, %ld bytes of log\n", moves, ftell(log_file)); }
static void farewell(void) { fputs("leaving\n", stdout); }

void move(discs, from, to, spare) int discs; char from, to, spare; {
    if (discs == 0) return;
    move(discs - 1, from, spare, to);
    fprintf(discs > 5 ? stdout : log_file, "disc %d: %c to %c\n", discs, from, to);
    if (++moves == 200) exit(EXIT_SUCCESS);
    move(discs - 1, spare, to, from);
}

main() {
    log_file = fopen("moves.log", "a");
    atexit(summary);
    atexit(farewell);
    move(8, 'A', 'C', 'B');
    return EXIT_FAILURE;
}
