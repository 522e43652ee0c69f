#pragma once
#include <getopt.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

unsigned sleep(unsigned);
int usleep(useconds_t);
void _exit(int);

/* Not supported: a run stops if it reaches one of these. */
pid_t getpid(void);
pid_t fork(void);
int gethostname(char *, size_t);
ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
int close(int);
