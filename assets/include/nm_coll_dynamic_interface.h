/* NewMadeleine: multicast to nodes that only the root knows. A recipient uses any ordinary receive
   that names the root, or NM_ANY_GATE. The setting `tree` chooses the route. */
#ifndef NM_COLL_DYNAMIC_INTERFACE_H
#define NM_COLL_DYNAMIC_INTERFACE_H

#include <nm_sendrecv_interface.h>

/* Each message is this header, then nb_nodes nodes, as many priorities, and the body. */
struct multicast_header_s {
  nm_len_t body_len;
  int nb_nodes; /* those that the message's receiver must serve */
  int src_node; /* the root */
} __attribute__((packed));

/* What the library's requests are for, as the inspector and the events name them. */
enum nm_multicast_req_type_e {
  UNSPECIFIED,
  PENDING,         /* takes a multicast that the program has not asked for yet */
  USER_RECV,       /* the program's own receive */
  INITIAL_SEND,    /* the root's first send */
  FORWARD_INITIAL, /* its later ones */
  FORWARD_RECV     /* a relay's sends */
};

/* Callbacks run inside the library. They may start requests, but must not wait. */
typedef void (*callback_function)(void *arg);
/* A multicast of `len` bytes has matched. It lands in `data`, which the callback may build anew. */
typedef void (*callback_function_come_from_coop)(struct nm_data_s *data, nm_len_t len, void *arg);
/* A plain message has been received. */
typedef void (*callback_function_normal_recv)(nm_sr_request_t *request, void *arg);

/* From here until nm_launcher_exit, this node takes and forwards the session's multicasts. */
void nm_coll_dynamic_init(nm_session_t session);
/* Ends this node's own use of multicasts on the session. */
void nm_coll_dynamic_shutdown(nm_session_t session);

/* Multicasts `data` to `nodes`, and returns once it may be reused. A larger priority is served
   sooner; `prios` may be NULL. */
void nm_coll_dynamic_send(nm_session_t session, const int *nodes, const int *prios, int nb_nodes, nm_tag_t tag, const struct nm_data_s *data);

/* In these two, `request` and each callback may be NULL. A request works with nm_sr_swait and its
   kin; it needs no wait once its end callback has run. */

/* Starts a multicast. */
void nm_coll_dynamic_isend(nm_session_t session, const int *nodes, const int *prios, int nb_nodes, nm_tag_t tag, const struct nm_data_s *data,
                           nm_sr_request_t *request, callback_function end_send, void *arg);
/* Starts a receive with callbacks. `src_node` is a rank, or -1 for any. */
void nm_coll_dynamic_irecv(nm_session_t session, int src_node, nm_tag_t tag, const struct nm_data_s *data, nm_sr_request_t *request,
                           callback_function_come_from_coop come_from_coop, callback_function end_recv,
                           callback_function_normal_recv normal_recv, void *arg);

#endif
