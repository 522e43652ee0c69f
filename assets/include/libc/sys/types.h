#pragma once
#include <stddef.h>

typedef signed char int8_t;
typedef short int16_t;
typedef long int64_t, ssize_t, off_t, time_t, clock_t;
typedef int int32_t, pid_t;
typedef unsigned useconds_t, mode_t, uint;
typedef unsigned short ushort;
typedef unsigned long ulong;
