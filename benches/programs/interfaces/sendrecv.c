/* Round a ring, AT_ONCE messages together. */
nm_sr_request_t sends[AT_ONCE], receives[AT_ONCE];

void communicate(int rounds) {
  while (rounds--) {
    for (int i = 0; i < AT_ONCE; i++) nm_sr_irecv(session, previous, i, in[i], 32, &receives[i]);
    for (int i = 0; i < AT_ONCE; i++) nm_sr_isend(session, next, i, out[i], 32, &sends[i]);
    for (int i = 0; i < AT_ONCE; i++) nm_sr_rwait(session, &receives[i]), nm_sr_swait(session, &sends[i]);
  }
}
