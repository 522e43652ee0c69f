#include <stdio.h>
#include <time.h>

int main(void) {
    time_t moments[] = {0, 951782400, 1735689599, -86401, 4102444800};
    char text[200];
    for (int i = 0; i < 5; i++) {
        struct tm *t = localtime(&moments[i]);
        strftime(text, sizeof text, "%F %T|%a %A %b %B|%j %U %W %V %u %w|%y %e %I%p %Z %z|%x %X|%D %R %%", t);
        printf("%s %d\n%s", text, t->tm_yday, ctime(&moments[i]));
    }
    struct tm due = {.tm_year = 124, .tm_mon = 13, .tm_mday = 31, .tm_hour = -1, .tm_min = 90}, copy;
    time_t when = mktime(&due);
    printf("%ld %d %s", (long)when, due.tm_wday, asctime(gmtime_r(&when, &copy)));
    printf("%.0f %zu %d\n", difftime(when, moments[2]), strftime(text, 4, "%Y", &due), time(NULL) > 1500000000);
}
