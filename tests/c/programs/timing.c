#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static double seconds(clockid_t clock) {
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec + t.tv_nsec * 1e-9;
}

int main(void) {
    struct timeval before, after;
    struct rusage usage;
    char host[256];
    double wall = seconds(CLOCK_MONOTONIC), busy = seconds(CLOCK_PROCESS_CPUTIME_ID);
    gettimeofday(&before, NULL);
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    gettimeofday(&after, NULL);
    long micros = (after.tv_sec - before.tv_sec) * 1000000 + after.tv_usec - before.tv_usec;
    printf("waited: %d %d\n", micros >= 200000, seconds(CLOCK_MONOTONIC) - wall > 0.199);
    printf("%d\n", clock_getres(CLOCK_MONOTONIC, NULL));
    printf("idle: %d\n", seconds(CLOCK_PROCESS_CPUTIME_ID) - busy < 0.1);
    printf("%d %d %d %ld\n", getrusage(RUSAGE_SELF, &usage), gethostname(host, sizeof host), getpid() > 0, sysconf(_SC_PAGESIZE));
}
