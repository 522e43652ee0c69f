/* What the programs on NewMadeleine begin with. */
#include <nm_coll_dynamic_interface.h>
#include <nm_launcher_interface.h>
#include <nm_onesided_interface.h>

int me, n;
nm_session_t session;
nm_gate_t next, previous;
char out[AT_ONCE][32], in[AT_ONCE][32];

void communicate(int rounds);

int main(int argc, char **argv) {
  nm_launcher_init(&argc, argv);
  nm_launcher_get_rank(&me);
  nm_launcher_get_size(&n);
  nm_launcher_get_gate((me + 1) % n, &next);
  nm_launcher_get_gate((me + n - 1) % n, &previous);
  nm_session_open(&session, "bench");
  communicate(MESSAGES / (n * AT_ONCE));
  nm_session_close(session);
  nm_launcher_exit();
}
