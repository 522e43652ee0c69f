#pragma once
#include <sys/types.h>

/* Not supported: a run stops if it reaches one of these. */
pid_t wait(int *);
pid_t waitpid(pid_t, int *, int);
