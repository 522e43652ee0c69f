#pragma once
#include <sys/types.h>

typedef int sig_atomic_t;
#define SIGINT 2
#define SIGKILL 9
#define SIGSEGV 11
#define SIGALRM 14
#define SIGTERM 15

/* Not supported: a run stops if it reaches one of these. */
void (*signal(int, void (*)(int)))(int);
int raise(int);
int kill(pid_t, int);
