/* What the one-sided and multicast tests share. Each supplies `work`. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <nm_launcher_interface.h>
#include <nm_coll_dynamic_interface.h>
#include <nm_onesided_interface.h>

int me, nodes;
nm_session_t s;
nm_onesided_t os;

nm_gate_t gate(int rank) {
  nm_gate_t found;
  nm_launcher_get_gate(rank, &found);
  return found;
}

void tell(int rank) { nm_sr_send(s, gate(rank), 900, NULL, 0); }
void hear(int rank) { nm_sr_recv(s, gate(rank), 900, NULL, 0); }

/* Gives every node the address that `owner` passes. */
uintptr_t share(int owner, const volatile void *place) {
  uintptr_t address = (uintptr_t)place;
  if (me != owner) nm_sr_recv(s, gate(owner), 901, &address, sizeof address);
  for (int node = 0; me == owner && node < nodes; node++)
    if (node != me) nm_sr_send(s, gate(node), 901, &address, sizeof address);
  return address;
}

char *filled(int len, int salt) {
  char *bytes = malloc(len + 1);
  for (int i = 0; i < len; i++) bytes[i] = i * 7 + i / 251 + salt;
  return bytes;
}

int holds(const char *bytes, int len, int salt) {
  for (int i = 0; i < len; i++)
    if (bytes[i] != (char)(i * 7 + i / 251 + salt)) return 0;
  return 1;
}

struct nm_data_s *data_of(const void *bytes, int len) {
  static struct nm_data_s data;
  nm_data_contiguous_build(&data, bytes, len);
  return &data;
}

void to_all(nm_tag_t tag, const void *bytes, int len) {
  int others[64];
  for (int i = 1; i < nodes; i++) others[i - 1] = (me + i) % nodes;
  nm_coll_dynamic_send(s, others, NULL, nodes - 1, tag, data_of(bytes, len));
}

void work(void);

int main(int argc, char **argv) {
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_launcher_get_size(&nodes);
  nm_session_open(&s, "test");
  nm_coll_dynamic_init(s);
  nm_onesided_init(s, &os);
  work();
  nm_onesided_finalize(os);
  nm_coll_dynamic_shutdown(s);
  nm_session_close(s);
  nm_launcher_exit();
  return 0;
}
