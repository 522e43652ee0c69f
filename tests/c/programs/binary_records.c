#include <stdio.h>

typedef struct { int id; char name[10]; double balance; } Account;

int main(void) {
    FILE *f = fopen("accounts.dat", "wb+");
    for (int i = 0; i < 1000; i++) {
        Account a = {.id = i, .balance = i * 1.25};
        snprintf(a.name, sizeof a.name, "c%03d", i * 7 % 1000);
        fwrite(&a, sizeof a, 1, f);
    }
    Account a;
    for (int i = 990; i > 0; i -= 171) {
        fseek(f, i * (long)sizeof a, SEEK_SET);
        fread(&a, sizeof a, 1, f);
        a.balance = -a.balance;
        fseek(f, -(long)sizeof a, SEEK_CUR);
        fwrite(&a, sizeof a, 1, f);
    }
    fputc(0, f);
    fseek(f, 0, SEEK_END);
    printf("%ld bytes\n", ftell(f));
    rewind(f);
    static Account all[2000];
    size_t n = fread(all, sizeof a, 2000, f);
    printf("%zu records, eof %d\n", n, feof(f));
    for (size_t i = 0; i < n; i++)
        if (all[i].balance < 0) printf("%4d %-6s %9.2f\n", all[i].id, all[i].name, all[i].balance);
    return fclose(f);
}
