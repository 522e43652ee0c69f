#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct student { char *name; double mean; };

static int by_mean(const void *a, const void *b) {
    double x = ((const struct student *)a)->mean, y = ((const struct student *)b)->mean;
    return (x < y) - (x > y);
}

int main(void) {
    struct student *class = NULL;
    char *line = NULL;
    size_t room = 0, count = 0;
    printf("header of %zd\n", getline(&line, &room, stdin));
    while (getline(&line, &room, stdin) != -1) {
        class = realloc(class, ++count * sizeof *class);
        struct student *s = &class[count - 1];
        asprintf(&s->name, "%zu-%s", count, strtok(line, ","));
        int marks = 0;
        s->mean = 0;
        for (char *field; (field = strtok(NULL, ",\r\n")); marks++) s->mean += atof(field);
        s->mean /= marks;
    }
    qsort(class, count, sizeof *class, by_mean);
    for (size_t i = 0; i < count; i++) printf("%-10s %6.2f %ld\n", class[i].name, class[i].mean, lround(class[i].mean));
    printf("%zu\n", room);
    free(line);
}
