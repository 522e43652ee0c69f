#pragma once
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define W_OK 2
#define R_OK 4
#define _SC_CLK_TCK 2
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84

char *optarg;
int optind = 1, opterr = 1, optopt;

int getopt(int, char *const *, const char *);
unsigned sleep(unsigned);
int usleep(useconds_t);
void _exit(int);
pid_t getpid(void);
pid_t getppid(void);
int gethostname(char *, size_t);
char *getcwd(char *, size_t);
int getpagesize(void);
long sysconf(int);
ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int fsync(int);
int close(int);
int isatty(int);
int unlink(const char *);
int access(const char *, int);

/* Not supported: a run stops if it reaches one of these. */
pid_t fork(void);
int execl(const char *, const char *, ...);
int execv(const char *, char *const *);
int execvp(const char *, char *const *);
int pipe(int *);
int dup(int);
int dup2(int, int);
ssize_t pread(int, void *, size_t, off_t);
ssize_t pwrite(int, const void *, size_t, off_t);
int ftruncate(int, off_t);
int chdir(const char *);
int rmdir(const char *);
unsigned alarm(unsigned);
