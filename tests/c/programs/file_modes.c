#include <errno.h>
#include <stdio.h>
#include <string.h>

static void show(const char *name) {
    FILE *f = fopen(name, "r");
    if (!f) { printf("%s: %s\n", name, strerror(errno)); return; }
    for (int c; (c = getc(f)) != EOF;) putchar(c ? c : '_');
    printf(" [eof %d, at %ld]\n", feof(f), ftell(f));
    fclose(f);
}

int main(void) {
    FILE *f = fopen("a.txt", "w");
    fputs("hello world", f);
    show("a.txt");
    int c = fgetc(f);
    printf("%d %d %d\n", c, ferror(f), errno == EBADF);
    fclose(f);
    f = fopen("a.txt", "r+");
    fgetc(f);
    fseek(f, 0, SEEK_CUR);
    fputc('E', f);
    fseek(f, 3, SEEK_END);
    fputs("far", f);
    fclose(f);
    show("a.txt");
    f = fopen("a.txt", "a+");
    c = fgetc(f);
    rewind(f);
    fprintf(f, "<%c>", c);
    fclose(f);
    printf("%d\n", fopen("a.txt", "wx") == NULL && errno == EEXIST);
    rename("a.txt", "b.txt");
    show("a.txt");
    show("./b.txt");
    f = fopen("b.txt", "r");
    printf("%d\n", fputc('x', f));
    printf("%d\n", remove("b.txt"));
    printf("%d\n", remove("b.txt"));
    ungetc('?', f);
    char line[8];
    while (fgets(line, sizeof line, f)) printf("%s|", line);
    printf("%d\n", fseek(f, -100, SEEK_CUR));
    f = tmpfile();
    fpos_t mark;
    fputs("12 ", f);
    fgetpos(f, &mark);
    fputs("34", f);
    fsetpos(f, &mark);
    fscanf(f, "%d", &c);
    printf("%d %d\n", c, feof(f));
}
