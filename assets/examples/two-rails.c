#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

#define SIZE 200000
char image[SIZE];

int main(int argc, char **argv) {
  int me;
  nm_session_t s;
  nm_gate_t g;
  nm_launcher_init(&argc, argv);
  nm_session_open(&s, "rails");
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(me == 0, &g);

  if (me == 0) {
    image[0] = 1;
    image[SIZE - 1] = 2;
    nm_sr_send(s, g, 1, image, SIZE);
  } else if (me == 1) {
    nm_sr_recv(s, g, 1, image, SIZE);
    printf("From %d to %d\n", image[0],
           image[SIZE - 1]);
  }

  nm_session_close(s);
  nm_launcher_exit();
  return 0;
}
