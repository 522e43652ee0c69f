#include <getopt.h>
#include <stdio.h>

int main(void) {
    char *argv[] = {"solver", "in.txt", "--size=64", "-qs", "8", "--verb", "out.txt", "--tolerance", "1e-6",
                    "--nonsense", "--trace", "--", "-literal", NULL};
    int argc = sizeof argv / sizeof *argv - 1, c, which = -1;
    static int verbose;
    static struct option options[] = {
        {"size", required_argument, NULL, 's'},      {"verbose", no_argument, &verbose, 7},
        {"tolerance", required_argument, NULL, 't'}, {"trace", optional_argument, NULL, 'r'},
        {0},
    };
    opterr = 0;
    while ((c = getopt_long(argc, argv, "qs:t:", options, &which)) != -1)
        printf("%c %s %d\n", c ? c : '0', optarg ? optarg : "-", which);
    printf("verbose %d, from %d:", verbose, optind);
    for (int i = 1; i < argc; i++) printf(" %s", argv[i]);
    puts("");
}
