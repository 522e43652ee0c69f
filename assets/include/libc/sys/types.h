#pragma once
#include <stddef.h>

typedef long ssize_t, off_t, time_t;
typedef int pid_t;
typedef unsigned useconds_t, uint;
typedef unsigned short ushort;
typedef unsigned long ulong;
