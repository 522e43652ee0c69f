/* Round a ring, AT_ONCE messages together, finished in whatever order through a wait list. */
#include "iRCCE.h"

iRCCE_SEND_REQUEST sends[AT_ONCE];
iRCCE_RECV_REQUEST receives[AT_ONCE];
char out[AT_ONCE][32], in[AT_ONCE][32];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();
  int me = RCCE_ue(), n = RCCE_num_ues();
  for (int round = 0; round < MESSAGES / (n * AT_ONCE); round++) {
    iRCCE_WAIT_LIST list;
    iRCCE_init_wait_list(&list);
    for (int i = 0; i < AT_ONCE; i++) {
      iRCCE_irecv(in[i], 32, (me + n - 1) % n, &receives[i]);
      iRCCE_isend(out[i], 32, (me + 1) % n, &sends[i]);
      iRCCE_add_to_wait_list(&list, &sends[i], &receives[i]);
    }
    iRCCE_SEND_REQUEST *sent;
    iRCCE_RECV_REQUEST *received;
    for (int i = 0; i < 2 * AT_ONCE; i++) iRCCE_wait_any(&list, &sent, &received);
  }
  return RCCE_finalize();
}
