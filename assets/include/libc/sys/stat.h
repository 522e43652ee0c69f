#pragma once
#include <sys/types.h>

/* Not supported: a run stops if it reaches one of these. */
int mkdir(const char *, mode_t);
