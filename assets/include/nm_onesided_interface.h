/* NewMadeleine: reading and writing another node's memory without its program.
   A remote address is a pointer of the target's, cast to uintptr_t there and sent here. */
#ifndef NM_ONESIDED_INTERFACE_H
#define NM_ONESIDED_INTERFACE_H

#include <nm_sendrecv_interface.h>

typedef struct nm_onesided_s *nm_onesided_t;
typedef int nm_onesided_queue_id_t;

/* Use requests only through the functions below. */
struct nm_onesided_status_s {
  uint32_t id;
  uint32_t state;
  nm_gate_t source;
  uintptr_t addr;
  nm_len_t size;
};
typedef struct nm_onesided_request_s { struct nm_onesided_status_s status; } nm_onesided_request_t;
typedef struct nm_onesided_target_request_s { struct nm_onesided_status_s status; } nm_onesided_target_request_t;

/* Each node's first instance on a session speaks to the others' first, and so on. */
void nm_onesided_init(nm_session_t session, nm_onesided_t *onesided);
/* The node goes on serving the others until nm_launcher_exit. */
void nm_onesided_finalize(nm_onesided_t onesided);

/* Writes to the other node's address `remote`. Its return means only that `source` may be
   reused. */
void nm_onesided_put(nm_onesided_t onesided, nm_gate_t gate, void *source, nm_len_t len, uintptr_t remote);
/* Reads from the other node's address `remote`, and waits for the data. */
void nm_onesided_get(nm_onesided_t onesided, nm_gate_t gate, void *into, nm_len_t len, uintptr_t remote);
/* Waits until all earlier operations to this gate have taken effect. */
void nm_onesided_fence(nm_onesided_t onesided, nm_gate_t gate);

/* Starts a put. The request is over once `source` may be reused. */
void nm_onesided_iput(nm_onesided_t onesided, nm_gate_t gate, const void *source, nm_len_t len, uintptr_t remote, nm_onesided_request_t *request);
/* Starts a get. The request is over once the data has come. */
void nm_onesided_iget(nm_onesided_t onesided, nm_gate_t gate, void *into, nm_len_t len, uintptr_t remote, nm_onesided_request_t *request);
/* Starts a put from several blocks. The remote side is contiguous. */
void nm_onesided_iput_data(nm_onesided_t onesided, nm_gate_t gate, struct nm_data_s *source, uintptr_t remote, nm_onesided_request_t *request);
/* Starts a get into several blocks. The remote side is contiguous. */
void nm_onesided_iget_data(nm_onesided_t onesided, nm_gate_t gate, struct nm_data_s *into, uintptr_t remote, nm_onesided_request_t *request);
/* Starts a fence. */
void nm_onesided_ifence(nm_onesided_t onesided, nm_gate_t gate, nm_onesided_request_t *request);

/* Waits until the request is over. */
void nm_onesided_req_wait(nm_onesided_request_t *request);
/* Waits until all these requests are over. */
void nm_onesided_req_wait_all(nm_onesided_request_t **requests, int count);
/* NM_ESUCCESS once it is over, and -NM_EAGAIN until then. */
int nm_onesided_req_test(nm_onesided_request_t *request);

/* Makes a queue on this node, which alone dequeues from it. Queues are numbered from 0. */
nm_onesided_queue_id_t nm_onesided_queue_create(nm_onesided_t onesided);
/* Appends a copy of `item` to one of the other node's queues. */
void nm_onesided_queue_enqueue(nm_onesided_t onesided, nm_gate_t gate, nm_onesided_queue_id_t queue, const void *item, nm_len_t len);
/* Starts an enqueue. */
void nm_onesided_queue_ienqueue(nm_onesided_t onesided, nm_gate_t gate, nm_onesided_queue_id_t queue, const void *item, nm_len_t len, nm_onesided_request_t *request);
/* The oldest item, which the caller frees, or NULL at once. */
void *nm_onesided_queue_dequeue(nm_onesided_t onesided, nm_onesided_queue_id_t queue);

/* Starts a put, after which `notice` completes a target request on the other node. */
void nm_onesided_iput_with_target(nm_onesided_t onesided, nm_gate_t gate, void *source, nm_len_t len, uintptr_t remote, void *notice, nm_len_t notice_len, nm_onesided_request_t *request);
/* Starts a get, after which `notice` completes a target request on the other node. */
void nm_onesided_iget_with_target(nm_onesided_t onesided, nm_gate_t gate, void *into, nm_len_t len, uintptr_t remote, void *notice, nm_len_t notice_len, nm_onesided_request_t *request);
/* Starts a target request, which takes one notice. The gate may be NM_ANY_GATE. */
void nm_onesided_target_irecv(nm_onesided_t onesided, nm_gate_t gate, void *notice, nm_len_t len, nm_onesided_target_request_t *request);
/* Waits until an access with a notice has been made. */
void nm_onesided_target_wait(nm_onesided_target_request_t *request);

/* After the wait: who made the access. */
nm_gate_t nm_onesided_target_get_source(nm_onesided_target_request_t *request);
/* After the wait: the address of the access. */
uintptr_t nm_onesided_target_get_addr(nm_onesided_target_request_t *request);
/* After the wait: the bytes of the access. */
nm_len_t nm_onesided_target_get_size(nm_onesided_target_request_t *request);

#endif
