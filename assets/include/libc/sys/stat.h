#pragma once
#include <sys/types.h>

#define S_IRWXU 0700
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IXUSR 0100
#define S_IRWXG 070
#define S_IRGRP 040
#define S_IWGRP 020
#define S_IXGRP 010
#define S_IRWXO 07
#define S_IROTH 04
#define S_IWOTH 02
#define S_IXOTH 01
#define S_ISDIR(mode) (((mode) & 0170000) == 0040000)
#define S_ISREG(mode) (((mode) & 0170000) == 0100000)
struct stat { mode_t st_mode; off_t st_size; time_t st_mtime; };

int mkdir(const char *, mode_t);

/* Not supported: a run stops if it reaches one of these. */
int stat(const char *, struct stat *);
int fstat(int, struct stat *);
