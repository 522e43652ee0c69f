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

/* Starts a send, which is complete when its buffer is free again. */
int nm_sr_isend(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len, nm_sr_request_t *request);
/* Starts a send that is complete only once a receive has matched it. */
int nm_sr_issend(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len, nm_sr_request_t *request);
/* Starts a send of several blocks as one message. */
int nm_sr_isend_iov(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct iovec *entries, int count, nm_sr_request_t *request);
/* nm_sr_isend for a description of the data. */
int nm_sr_isend_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data, nm_sr_request_t *request);
/* nm_sr_issend for a description of the data. */
int nm_sr_issend_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data, nm_sr_request_t *request);
/* Sends `len` bytes to the node behind `gate`, and returns once the buffer is free again. */
int nm_sr_send(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len);
/* Sends, and returns only once a receive has matched the message. */
int nm_sr_ssend(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const void *buffer, nm_len_t len);
/* nm_sr_send for a description of the data. */
int nm_sr_send_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data);

/* The gate may be NM_ANY_GATE. The message may be shorter than the buffer, but not longer. */

/* Starts a receive, which nm_sr_rwait finishes. */
int nm_sr_irecv(nm_session_t session, nm_gate_t gate, nm_tag_t tag, void *buffer, nm_len_t len, nm_sr_request_t *request);
/* Starts a receive of one message into several blocks. */
int nm_sr_irecv_iov(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct iovec *entries, int count, nm_sr_request_t *request);
/* nm_sr_irecv for a description of the buffer. */
int nm_sr_irecv_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data, nm_sr_request_t *request);
/* Waits for the next message with this gate and tag, of up to `len` bytes. */
int nm_sr_recv(nm_session_t session, nm_gate_t gate, nm_tag_t tag, void *buffer, nm_len_t len);
/* nm_sr_recv for a description of the buffer. */
int nm_sr_recv_data(nm_session_t session, nm_gate_t gate, nm_tag_t tag, const struct nm_data_s *data);

/* Waits until a send is complete. */
int nm_sr_swait(nm_session_t session, nm_sr_request_t *request);
/* Waits until a receive is complete. A cancelled one gives -NM_ECANCELED. */
int nm_sr_rwait(nm_session_t session, nm_sr_request_t *request);
/* NM_ESUCCESS if the send is complete, and -NM_EAGAIN until then. */
int nm_sr_stest(nm_session_t session, nm_sr_request_t *request);
/* NM_ESUCCESS if the receive is complete, and -NM_EAGAIN until then. */
int nm_sr_rtest(nm_session_t session, nm_sr_request_t *request);
/* Cancels a receive: -NM_EINPROGRESS once a message has matched, -NM_EALREADY once received. */
int nm_sr_rcancel(nm_session_t session, nm_sr_request_t *request);
/* Lets the library do the work that is waiting. */
int nm_sr_progress(nm_session_t session);

/* Looks once for a message whose tag agrees in the bits of `mask`; -NM_EAGAIN if none has come.
   The three results may be NULL. */
int nm_sr_probe(nm_session_t session, nm_gate_t gate, nm_gate_t *source, nm_tag_t tag, nm_tag_t mask, nm_tag_t *found_tag, nm_len_t *len);

/* Requests built step by step, for priorities and tag masks. */

/* Starts the send that the request describes. */
int nm_sr_send_isend(nm_session_t session, nm_sr_request_t *request, nm_gate_t gate, nm_tag_t tag);
/* Starts the send that the request describes, to complete only once it is matched. */
int nm_sr_send_issend(nm_session_t session, nm_sr_request_t *request, nm_gate_t gate, nm_tag_t tag);
/* Starts the receive that the request describes, for tags that agree in the bits of `mask`. */
int nm_sr_recv_irecv(nm_session_t session, nm_sr_request_t *request, nm_gate_t gate, nm_tag_t tag, nm_tag_t mask);

/* Clears a request, so that it can be built step by step. */
static inline void nm_sr_send_init(nm_session_t session, nm_sr_request_t *request) {
  *request = (nm_sr_request_t){0};
}

/* Gives the request a description of its data. */
static inline void nm_sr_send_pack_data(nm_session_t session, nm_sr_request_t *request, const struct nm_data_s *data) {
  request->data = *data;
}

/* Gives the request one block of memory. */
static inline void nm_sr_send_pack_contiguous(nm_session_t session, nm_sr_request_t *request, const void *buffer, nm_len_t len) {
  nm_data_contiguous_build(&request->data, buffer, len);
}

/* Gives the request several blocks of memory. */
static inline void nm_sr_send_pack_iov(nm_session_t session, nm_sr_request_t *request, const struct iovec *entries, int count) {
  nm_data_iov_build(&request->data, entries, count);
}

/* A larger priority is more urgent. Only the strategy `prio` heeds it. */
static inline void nm_sr_send_set_priority(nm_session_t session, nm_sr_request_t *request, nm_prio_t priority) {
  request->priority = priority;
}

#define nm_sr_recv_init nm_sr_send_init
#define nm_sr_recv_unpack_data nm_sr_send_pack_data
#define nm_sr_recv_unpack_contiguous nm_sr_send_pack_contiguous
#define nm_sr_recv_unpack_iov nm_sr_send_pack_iov

/* The gate of a finished request's message. */
static inline nm_gate_t nm_sr_request_get_gate(const nm_sr_request_t *request) {
  return request->gate;
}

/* The tag of a finished request's message. */
static inline nm_tag_t nm_sr_request_get_tag(const nm_sr_request_t *request) {
  return request->tag;
}

/* The bytes of a finished request's message. */
static inline int nm_sr_request_get_size(const nm_sr_request_t *request, nm_len_t *size) {
  *size = request->size;
  return NM_ESUCCESS;
}

/* The bytes of a finished request's message, as a size_t. */
static inline int nm_sr_get_size(nm_session_t session, const nm_sr_request_t *request, size_t *size) {
  *size = request->size;
  return NM_ESUCCESS;
}

/* The gate from which a finished receive's message came. */
static inline int nm_sr_recv_source(nm_session_t session, const nm_sr_request_t *request, nm_gate_t *gate) {
  *gate = request->gate;
  return NM_ESUCCESS;
}

#endif
