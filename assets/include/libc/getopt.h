#pragma once
char *optarg;
int optind = 1, opterr = 1, optopt;

int getopt(int, char *const *, const char *);
