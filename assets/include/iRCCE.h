/* iRCCE: non-blocking and pipelined messages on top of RCCE.
   A request moves only while its core is inside an iRCCE call. */
#ifndef IRCCE_H
#define IRCCE_H

#include <RCCE.h>

#define iRCCE_SUCCESS RCCE_SUCCESS
#define iRCCE_PENDING (-1)      /* at the head of its queue, waiting for the other core */
#define iRCCE_RESERVED (-2)     /* waiting behind another request */
#define iRCCE_NOT_ENQUEUED (-3) /* nothing to cancel */

/* Read these fields as you like; only the library writes them.
   label: 0 not begun, 1 in a full chunk, 2 in the remaining whole lines, 3 in the padded tail. */
typedef struct _iRCCE_SEND_REQUEST {
  char *privbuf;
  t_vcharp combuf;
  size_t chunk;
  RCCE_FLAG *ready, *sent;
  size_t size;
  int dest;
  size_t wsize, remainder, nbytes;
  char *bufptr;
  int label, finished;
  struct _iRCCE_SEND_REQUEST *next;
} iRCCE_SEND_REQUEST;

typedef struct _iRCCE_RECV_REQUEST {
  char *privbuf;
  t_vcharp combuf;
  size_t chunk;
  RCCE_FLAG *ready, *sent;
  size_t size;
  int source;
  size_t wsize, remainder, nbytes;
  char *bufptr;
  int label, finished, started;
  struct _iRCCE_RECV_REQUEST *next;
} iRCCE_RECV_REQUEST;

#define iRCCE_WAIT_LIST_RECV_TYPE 0
#define iRCCE_WAIT_LIST_SEND_TYPE 1

typedef struct _iRCCE_WAIT_LISTELEM {
  int type;
  struct _iRCCE_WAIT_LISTELEM *next;
  void *req;
} iRCCE_WAIT_LISTELEM;

typedef struct _iRCCE_WAIT_LIST {
  iRCCE_WAIT_LISTELEM *first, *last;
} iRCCE_WAIT_LIST;

/* Call it once, after RCCE_init. */
int iRCCE_init(void);

/* A NULL request makes isend and irecv block, and makes test and wait cover all requests. */

/* Starts a send. Leave the buffer alone until the request has finished. */
int iRCCE_isend(char *buffer, size_t bytes, int dest, iRCCE_SEND_REQUEST *request);
/* Pushes a send if it heads the queue. `done` says whether it has finished. */
int iRCCE_isend_test(iRCCE_SEND_REQUEST *request, int *done);
/* Pushes sends and receives until this send has finished. */
int iRCCE_isend_wait(iRCCE_SEND_REQUEST *request);
/* Gives the send at the head of the queue one chance to move. */
int iRCCE_isend_push(void);
/* Takes a send out of the queue, unless it is the head. */
int iRCCE_isend_cancel(iRCCE_SEND_REQUEST *request, int *cancelled);

/* Starts a receive. The buffer is valid once the request has finished. */
int iRCCE_irecv(char *buffer, size_t bytes, int source, iRCCE_RECV_REQUEST *request);
/* Pushes a receive if it heads its queue. `done` says whether it has finished. */
int iRCCE_irecv_test(iRCCE_RECV_REQUEST *request, int *done);
/* Pushes sends and receives until this receive has finished. */
int iRCCE_irecv_wait(iRCCE_RECV_REQUEST *request);
/* Gives each source's first receive one chance to move. */
int iRCCE_irecv_push(void);
/* Takes a receive out of its queue, unless it has started. */
int iRCCE_irecv_cancel(iRCCE_RECV_REQUEST *request, int *cancelled);

/* Blocking and pipelined. From one full chunk up, these two match only each other. */

/* A blocking send that fills one half of the MPB while iRCCE_recv empties the other. */
int iRCCE_send(char *buffer, size_t bytes, int dest);
/* The blocking receive that matches iRCCE_send. */
int iRCCE_recv(char *buffer, size_t bytes, int source);

/* A wait list advances only the requests on it. */

/* Makes the list empty. */
void iRCCE_init_wait_list(iRCCE_WAIT_LIST *list);
/* Adds a send, a receive or both. Either may be NULL. */
void iRCCE_add_to_wait_list(iRCCE_WAIT_LIST *list, iRCCE_SEND_REQUEST *send, iRCCE_RECV_REQUEST *recv);
/* Pushes the list's requests once. `done` says whether all have finished. */
int iRCCE_test_all(iRCCE_WAIT_LIST *list, int *done);
/* Waits until every request on the list has finished. */
int iRCCE_wait_all(iRCCE_WAIT_LIST *list);
/* Takes one finished request off the list, if there is one. */
int iRCCE_test_any(iRCCE_WAIT_LIST *list, iRCCE_SEND_REQUEST **send, iRCCE_RECV_REQUEST **recv);
/* Waits until a request finishes, and takes it off the list. */
int iRCCE_wait_any(iRCCE_WAIT_LIST *list, iRCCE_SEND_REQUEST **send, iRCCE_RECV_REQUEST **recv);

/* RCCE_put for any length and alignment. */
int iRCCE_put(t_vcharp target, t_vcharp source, int bytes, int ue);
/* RCCE_get for any length and alignment. */
int iRCCE_get(t_vcharp target, t_vcharp source, int bytes, int ue);
/* The bare copy into an MPB. */
void *iRCCE_memcpy_put(void *target, const void *source, size_t bytes);
/* The bare copy out of an MPB. */
void *iRCCE_memcpy_get(void *target, const void *source, size_t bytes);

#define RCCE_SEND_REQUEST iRCCE_SEND_REQUEST
#define RCCE_isend iRCCE_isend
#define RCCE_isend_test iRCCE_isend_test
#define RCCE_isend_wait iRCCE_isend_wait
#define RCCE_isend_push iRCCE_isend_push
#define RCCE_RECV_REQUEST iRCCE_RECV_REQUEST
#define RCCE_irecv iRCCE_irecv
#define RCCE_irecv_test iRCCE_irecv_test
#define RCCE_irecv_wait iRCCE_irecv_wait
#define RCCE_irecv_push iRCCE_irecv_push

#endif
