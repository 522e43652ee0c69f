/* The nodes take turns to send AT_ONCE multicasts to all others. */
nm_sr_request_t requests[AT_ONCE];
struct nm_data_s data[AT_ONCE];

void communicate(int rounds) {
  int others[64];
  for (int i = 1; i < n; i++) others[i - 1] = (me + i) % n;
  nm_coll_dynamic_init(session);
  rounds = rounds * n / (n - 1); /* A multicast is n - 1 messages. */
  while (rounds--) {
    if (rounds % n == me) {
      for (int i = 0; i < AT_ONCE; i++) {
        nm_data_contiguous_build(&data[i], out[i], 32);
        nm_coll_dynamic_isend(session, others, NULL, n - 1, i, &data[i], &requests[i], NULL, NULL);
      }
      for (int i = 0; i < AT_ONCE; i++) nm_sr_swait(session, &requests[i]);
    } else {
      nm_gate_t root;
      nm_launcher_get_gate(rounds % n, &root);
      for (int i = 0; i < AT_ONCE; i++) nm_sr_irecv(session, root, i, in[i], 32, &requests[i]);
      for (int i = 0; i < AT_ONCE; i++) nm_sr_rwait(session, &requests[i]);
    }
  }
  nm_coll_dynamic_shutdown(session);
}
