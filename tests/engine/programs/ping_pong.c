/* Prints half a round trip, in microseconds, for each size among the arguments. */
#include "iRCCE.h"

#ifndef ROUNDS
#define ROUNDS 10
#endif
#ifndef CALLS
#define CALLS blocking
#endif

enum { blocking, queued, pipelined };

static void send(char *buffer, size_t size, int peer) {
    iRCCE_SEND_REQUEST request;
    if (CALLS == blocking) RCCE_send(buffer, size, peer);
    else if (CALLS == pipelined) iRCCE_send(buffer, size, peer);
    else iRCCE_isend(buffer, size, peer, &request), iRCCE_isend_wait(&request);
}

static void receive(char *buffer, size_t size, int peer) {
    iRCCE_RECV_REQUEST request;
    if (CALLS == blocking) RCCE_recv(buffer, size, peer);
    else if (CALLS == pipelined) iRCCE_recv(buffer, size, peer);
    else iRCCE_irecv(buffer, size, peer, &request), iRCCE_irecv_wait(&request);
}

int RCCE_APP(int argc, char **argv) {
    RCCE_init(&argc, &argv);
    iRCCE_init();
    int me = RCCE_ue();
    for (int arg = 1; arg < argc; arg++) {
        size_t size = atol(argv[arg]);
        char *buffer = calloc(size, 1);
        RCCE_barrier(&RCCE_COMM_WORLD);
        double start = RCCE_wtime();
        for (int round = 0; round < ROUNDS; round++) {
            if (me == 0) send(buffer, size, 1), receive(buffer, size, 1);
            else receive(buffer, size, 0), send(buffer, size, 0);
        }
        if (me == 0) printf("%.3f\n", (RCCE_wtime() - start) / (2 * ROUNDS) * 1e6);
        free(buffer);
    }
    return RCCE_finalize();
}
