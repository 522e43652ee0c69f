#pragma once

typedef struct __directory DIR;
struct dirent {
    unsigned char d_type;
    char d_name[256];
};

/* Not supported: a run stops if it reaches one of these. */
DIR *opendir(const char *);
struct dirent *readdir(DIR *);
int closedir(DIR *);
