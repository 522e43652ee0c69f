/* Every core passes a message to the next: without blocking, then pipelined. */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include "iRCCE.h"

#ifndef ROUNDS
#define ROUNDS 1
#endif
#ifndef SIZE
#define SIZE 9000
#endif

static char out[9000], in[9000];

int RCCE_APP(int argc, char **argv) {
    RCCE_init(&argc, &argv);
    iRCCE_init();
    int me = RCCE_ue(), cores = RCCE_num_ues();
    int next = (me + 1) % cores, previous = (me + cores - 1) % cores;
    memset(out, 'a' + me, sizeof out);

    for (int round = 0; round < ROUNDS; round++) {
        iRCCE_SEND_REQUEST send;
        iRCCE_RECV_REQUEST receive;
        iRCCE_isend(out, 33, next, &send);
        iRCCE_irecv(in, 33, previous, &receive);
        iRCCE_isend_wait(&send);
        iRCCE_irecv_wait(&receive);
    }
    if (me % 2 == 0) iRCCE_send(out, SIZE, next);
    iRCCE_recv(in, SIZE, previous);
    if (me % 2 == 1) iRCCE_send(out, SIZE, next);
    assert(in[SIZE > 0 ? SIZE - 1 : 32] == (char)('a' + previous));

    int sum;
    RCCE_reduce((char *)&previous, (char *)&sum, 1, RCCE_INT, RCCE_SUM, 0, RCCE_COMM_WORLD);
    if (me == 0) printf("%d\n", sum);
    return RCCE_finalize();
}
