/* Round a ring, PENDING messages at a time, finished in whatever order through a wait list. */
#include "iRCCE.h"

iRCCE_SEND_REQUEST sends[PENDING];
iRCCE_RECV_REQUEST receives[PENDING];
char out[PENDING][32], in[PENDING][32];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  iRCCE_init();
  int me = RCCE_ue(), n = RCCE_num_ues();
  for (int round = 0; round < MESSAGES / (n * PENDING); round++) {
    iRCCE_WAIT_LIST list;
    iRCCE_init_wait_list(&list);
    for (int i = 0; i < PENDING; i++) {
      iRCCE_irecv(in[i], 32, (me + n - 1) % n, &receives[i]);
      iRCCE_isend(out[i], 32, (me + 1) % n, &sends[i]);
      iRCCE_add_to_wait_list(&list, &sends[i], &receives[i]);
    }
    iRCCE_SEND_REQUEST *sent;
    iRCCE_RECV_REQUEST *received;
    for (int i = 0; i < 2 * PENDING; i++) iRCCE_wait_any(&list, &sent, &received);
  }
  return RCCE_finalize();
}
