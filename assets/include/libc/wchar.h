#pragma once
#include <stddef.h>

typedef unsigned wint_t;

/* Not supported: a run stops if it reaches one of these. */
int wprintf(const wchar_t *, ...);
size_t wcslen(const wchar_t *);
