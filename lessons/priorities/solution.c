#include <stdio.h>
#include <nm_launcher_interface.h>
#include <nm_sendrecv_interface.h>

nm_session_t s;
nm_gate_t g; /* the other node */
#define N 60000
char T1[N], T2[N], T3[N];
char alarm[8], image[200000];
nm_sr_request_t r[4];
enum { TILE = 1, ALARM = 2, IMAGE = 3 };

void post(int tag, void *data, int size,
          int prio, nm_sr_request_t *q) {
  nm_sr_send_init(s, q);
  nm_sr_send_pack_contiguous(s, q, data,
                             size);
  nm_sr_send_set_priority(s, q, prio);
  nm_sr_send_isend(s, q, g, tag);
}

void sender(void) {
  alarm[0] = '!';
  post(TILE, T1, N, 0, &r[0]);
  post(TILE, T2, N, 0, &r[1]);
  post(TILE, T3, N, 0, &r[2]);
  post(ALARM, alarm, 8, 9, &r[3]);
  for (int i = 0; i < 4; i++)
    nm_sr_swait(s, &r[i]);
  nm_sr_send(s, g, IMAGE, image, 200000);
}

void receiver(void) {
  nm_sr_irecv(s, g, TILE, T1, N, &r[0]);
  nm_sr_irecv(s, g, TILE, T2, N, &r[1]);
  nm_sr_irecv(s, g, TILE, T3, N, &r[2]);
  nm_sr_recv(s, g, ALARM, alarm, 8);
  printf("Alarm%s\n", alarm);
  for (int i = 0; i < 3; i++)
    nm_sr_rwait(s, &r[i]);
  nm_sr_recv(s, g, IMAGE, image, 200000);
}

int main(int argc, char **argv) {
  int me;
  nm_launcher_init(&argc, argv);
  nm_session_open(&s, "lesson");
  nm_launcher_get_rank(&me);
  nm_launcher_get_gate(1 - me, &g);
  if (me == 0) sender();
  else receiver();
  nm_session_close(s);
  nm_launcher_exit();
  return 0;
}
