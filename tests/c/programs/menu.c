#include <stdio.h>
#include <string.h>
#include <strings.h>

int main(void) {
    struct { char name[8]; int count; } stock[4];
    int kinds = 0, choice;
    setvbuf(stdout, NULL, _IONBF, 0);
    do {
        printf("1 add, 2 list, 0 quit> ");
        fflush(stdout);
        if (scanf("%d", &choice) != 1) {
            for (int c; (c = getchar()) != '\n' && c != EOF;) {}
            puts("a number, please");
            choice = -1;
            continue;
        }
        if (choice == 1) {
            char name[20];
            int count, i = 0;
            scanf("%19s %d", name, &count);
            while (i < kinds && strncasecmp(stock[i].name, name, 7)) i++;
            if (i == kinds) memset(&stock[kinds++], 0, sizeof *stock), strncpy(stock[i].name, name, 7);
            printf("now %d\n", stock[i].count += count);
        } else if (choice == 2)
            for (int i = 0; i < kinds; i++) printf("[%7s|%-+4d]%c", stock[i].name, stock[i].count, i + 1 < kinds ? ' ' : '\n');
    } while (choice);
}
