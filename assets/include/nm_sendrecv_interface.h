/* NewMadeleine: tagged messages. Messages with one gate and one tag arrive in order. */
#ifndef NM_SENDRECV_INTERFACE_H
#define NM_SENDRECV_INTERFACE_H

#include <nm_public.h>

/* Use it only through the functions below. */
typedef struct nm_sr_request_s {
  uint32_t id;
  uint32_t state;
  nm_gate_t gate;
  nm_tag_t tag;
  nm_len_t size;
  struct nm_data_s data;
  int64_t priority;
} nm_sr_request_t;

/* A send is complete when its buffer is free again; an issend only once it has been matched. */
int nm_sr_isend(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len, nm_sr_request_t *request);
int nm_sr_issend(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len, nm_sr_request_t *request);
int nm_sr_isend_iov(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct iovec *entries, int count, nm_sr_request_t *request);
int nm_sr_isend_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data, nm_sr_request_t *request);
int nm_sr_issend_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data, nm_sr_request_t *request);
int nm_sr_send(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len);
int nm_sr_ssend(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len);
int nm_sr_send_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data);

/* The gate may be NM_ANY_GATE. The message may be shorter than the buffer, but not longer. */
int nm_sr_irecv(nm_session_t session, nm_gate_t gate, nm_tag_t tag, void *buffer, nm_len_t len, nm_sr_request_t *request);
int nm_sr_irecv_iov(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct iovec *entries, int count, nm_sr_request_t *request);
int nm_sr_irecv_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data, nm_sr_request_t *request);
int nm_sr_recv(nm_session_t session, nm_gate_t gate, nm_tag_t tag, void *buffer, nm_len_t len);
int nm_sr_recv_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data);

/* Tests give -NM_EAGAIN while the request is pending. A cancelled receive gives -NM_ECANCELED. */
int nm_sr_swait(nm_session_t session, nm_sr_request_t *request);
int nm_sr_rwait(nm_session_t session, nm_sr_request_t *request);
int nm_sr_stest(nm_session_t session, nm_sr_request_t *request);
int nm_sr_rtest(nm_session_t session, nm_sr_request_t *request);
/* -NM_EINPROGRESS once a message has matched, and -NM_EALREADY once it is received. */
int nm_sr_rcancel(nm_session_t session, nm_sr_request_t *request);
int nm_sr_progress(nm_session_t session);

/* Looks once for a message whose tag agrees in the bits of `mask`; -NM_EAGAIN if none has come.
   The three results may be NULL. */
int nm_sr_probe(nm_session_t session, nm_gate_t gate, nm_gate_t *source, nm_tag_t tag, nm_tag_t mask, nm_tag_t *found_tag, nm_len_t *len);

/* Requests built step by step, for priorities and tag masks. */
int nm_sr_send_isend(nm_session_t session, nm_sr_request_t *request, nm_gate_t gate, nm_tag_t tag);
int nm_sr_send_issend(nm_session_t session, nm_sr_request_t *request, nm_gate_t gate, nm_tag_t tag);
int nm_sr_recv_irecv(nm_session_t session, nm_sr_request_t *request, nm_gate_t gate, nm_tag_t tag, nm_tag_t mask);

static inline void nm_sr_send_init(nm_session_t session, nm_sr_request_t *request) {
  *request = (nm_sr_request_t){0};
}

static inline void nm_sr_send_pack_data(nm_session_t session, nm_sr_request_t *request, const struct nm_data_s *data) {
  request->data = *data;
}

static inline void nm_sr_send_pack_contiguous(nm_session_t session, nm_sr_request_t *request, const void *buffer, nm_len_t len) {
  nm_data_contiguous_build(&request->data, buffer, len);
}

static inline void nm_sr_send_pack_iov(nm_session_t session, nm_sr_request_t *request, const struct iovec *entries, int count) {
  nm_data_iov_build(&request->data, entries, count);
}

/* Only the strategy `prio` heeds it. */
static inline void nm_sr_send_set_priority(nm_session_t session, nm_sr_request_t *request, nm_prio_t priority) {
  request->priority = priority;
}

#define nm_sr_recv_init nm_sr_send_init
#define nm_sr_recv_unpack_data nm_sr_send_pack_data
#define nm_sr_recv_unpack_contiguous nm_sr_send_pack_contiguous
#define nm_sr_recv_unpack_iov nm_sr_send_pack_iov

/* Once a wait or test has succeeded, these describe the message. */
static inline nm_gate_t nm_sr_request_get_gate(const nm_sr_request_t *request) {
  return request->gate;
}

static inline nm_tag_t nm_sr_request_get_tag(const nm_sr_request_t *request) {
  return request->tag;
}

static inline int nm_sr_request_get_size(const nm_sr_request_t *request, nm_len_t *size) {
  *size = request->size;
  return NM_ESUCCESS;
}

static inline int nm_sr_get_size(nm_session_t session, const nm_sr_request_t *request, size_t *size) {
  *size = request->size;
  return NM_ESUCCESS;
}

static inline int nm_sr_recv_source(nm_session_t session, const nm_sr_request_t *request, nm_gate_t *gate) {
  *gate = request->gate;
  return NM_ESUCCESS;
}

#endif
