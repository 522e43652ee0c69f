#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    char buffer[16];
    mkdir("out", 0755);
    int fd = open("out/copy", O_RDWR | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    for (ssize_t n; (n = read(STDIN_FILENO, buffer, sizeof buffer)) > 0;) write(fd, buffer, n);
    dprintf(fd, "fd %d\n", fd);
    int reader = open("out/copy", O_RDONLY);
    dprintf(1, "%ld seen, %d\n", (long)lseek(reader, 0, SEEK_END), dprintf(77, "nowhere"));
    close(reader);
    dprintf(1, "%ld bytes\n", (long)lseek(fd, 0, SEEK_CUR));
    lseek(fd, -12, SEEK_END);
    write(STDOUT_FILENO, buffer, read(fd, buffer, sizeof buffer));
    close(fd);
    printf("%d %d\n", close(fd), access("out/copy", R_OK));
    unlink("out/copy");
    printf("%d %d %d\n", access("out/copy", F_OK), open("out/copy", O_RDONLY), fileno(stderr));
}
