#pragma once
#include <time.h>

typedef long suseconds_t;
struct timeval { time_t tv_sec; suseconds_t tv_usec; };
struct timezone { int tz_minuteswest, tz_dsttime; };

int gettimeofday(struct timeval *, void *);

#define timersub(a, b, result) do { \
    long __micros = (a)->tv_usec - (b)->tv_usec; \
    (result)->tv_sec = (a)->tv_sec - (b)->tv_sec - (__micros < 0); \
    (result)->tv_usec = __micros < 0 ? __micros + 1000000 : __micros; \
} while (0)
