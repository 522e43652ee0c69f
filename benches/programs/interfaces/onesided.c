/* Each node puts into the next, AT_ONCE blocks together. */
nm_onesided_request_t requests[AT_ONCE];

void communicate(int rounds) {
  nm_onesided_t onesided;
  nm_sr_request_t told;
  uintptr_t mine = (uintptr_t)in, theirs;
  nm_onesided_init(session, &onesided);
  nm_sr_isend(session, previous, 0, &mine, sizeof mine, &told);
  nm_sr_recv(session, next, 0, &theirs, sizeof theirs);
  nm_sr_swait(session, &told);
  while (rounds--) {
    for (int i = 0; i < AT_ONCE; i++) nm_onesided_iput(onesided, next, out[i], 32, theirs + 32 * i, &requests[i]);
    for (int i = 0; i < AT_ONCE; i++) nm_onesided_req_wait(&requests[i]);
    nm_onesided_fence(onesided, next);
  }
  nm_onesided_finalize(onesided);
}
