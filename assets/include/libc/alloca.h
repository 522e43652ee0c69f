#pragma once
#include <stddef.h>

/* Not supported: a run stops if it reaches one of these. */
void *alloca(size_t);
