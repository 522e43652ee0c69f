/* RCCE: blocking messages between the cores of the Intel SCC. A core is also called a UE.
   Functions return RCCE_SUCCESS or an RCCE_ERROR_ code. */
#ifndef RCCE_H
#define RCCE_H

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define RCCE_APP main /* where every core starts */

#define RCCE_MAXNP 48
#define RCCE_LINE_SIZE 32
#define RCCE_BUFF_SIZE_MAX 8192
#define PAD32byte(n) (((n) + 31) / 32 * 32)

#define RCCE_SUCCESS 0
#define RCCE_ERROR_TARGET 1234322
#define RCCE_ERROR_SOURCE 1234323
#define RCCE_ERROR_ID 1234324
#define RCCE_ERROR_MESSAGE_LENGTH 1234325
#define RCCE_ERROR_FLAG_UNDEFINED 1234326
#define RCCE_ERROR_DATA_OVERLAP 1234328
#define RCCE_ERROR_ALIGNMENT 1234329
#define RCCE_ERROR_DEBUG_FLAG 1234330
#define RCCE_ERROR_FLAG_STATUS_UNDEFINED 1234332
#define RCCE_ERROR_FLAG_NOT_ALLOCATED 1234333
#define RCCE_ERROR_INVALID_ERROR_CODE 1234335
#define RCCE_ERROR_COMM_UNDEFINED 1234343
#define RCCE_ERROR_ILLEGAL_OP 1234344
#define RCCE_ERROR_ILLEGAL_TYPE 1234345
#define RCCE_ERROR_MALLOC 1234346
#define RCCE_MAX_ERROR_STRING 45

#define RCCE_SUM 101
#define RCCE_MIN 102
#define RCCE_MAX 103
#define RCCE_PROD 104

#define RCCE_INT 201
#define RCCE_LONG 202
#define RCCE_FLOAT 203
#define RCCE_DOUBLE 204

#define RCCE_DEBUG_ALL 301
#define RCCE_DEBUG_SYNCH 302 /* note each barrier on standard error */
#define RCCE_DEBUG_COMM 303  /* note each error on standard error */
#define RCCE_DEBUG_RPC 304
#define RCCE_DEBUG_DEBUG 305

typedef volatile unsigned char *t_vcharp; /* a pointer into an MPB or any other memory */

typedef enum { RCCE_FLAG_UNSET, RCCE_FLAG_SET } RCCE_FLAG_STATUS;

typedef struct {
  int location;          /* the flag's byte within its line */
  t_vcharp flag_addr;    /* that byte in this core's own buffer */
  t_vcharp line_address;
} RCCE_FLAG;

typedef struct {
  int size;
  int my_rank;
  int initialized; /* the library's number for it, or 0 */
  int member[RCCE_MAXNP];
} RCCE_COMM;

RCCE_COMM RCCE_COMM_WORLD; /* all the cores of the program */
/* Each core's message passing buffer. Reads are cached until RC_cache_invalidate. */
t_vcharp RCCE_comm_buffer[RCCE_MAXNP];

/* Call it first, on every core. */
int RCCE_init(int *argc, char ***argv);
/* Call it last, on every core. */
int RCCE_finalize(void);
/* This core's number, counted from 0. */
int RCCE_ue(void);
/* How many cores run the program. */
int RCCE_num_ues(void);
/* Modelled seconds since the run began. */
double RCCE_wtime(void);
/* Writes the words for an error code, and their length. */
int RCCE_error_string(int code, char *text, int *length);
/* Turns an RCCE_DEBUG_ option on. */
int RCCE_debug_set(int option);
/* Turns an RCCE_DEBUG_ option off. */
int RCCE_debug_unset(int option);

/* Roots are ranks within the communicator. */

/* Waits until every member has called it. */
int RCCE_barrier(RCCE_COMM *comm);
/* Copies the root's buffer to every other member, one after another. */
int RCCE_bcast(char *buffer, size_t bytes, int root, RCCE_COMM comm);
/* Combines all members' `in` into the root's `out`. It overwrites the root's `in`. */
int RCCE_reduce(char *in, char *out, int count, int type, int op, int root, RCCE_COMM comm);
/* As RCCE_reduce, but every member gets the result. */
int RCCE_allreduce(char *in, char *out, int count, int type, int op, RCCE_COMM comm);
/* Makes a communicator of the cores whose colour is the same as this one's. */
int RCCE_comm_split(int (*colour)(int rank, void *aux), void *aux, RCCE_COMM *comm);
/* How many members the communicator has. */
int RCCE_comm_size(RCCE_COMM comm, int *size);
/* This core's rank in the communicator. */
int RCCE_comm_rank(RCCE_COMM comm, int *rank);

/* Shared off-chip memory. Every core must make the same calls in the same order. */

/* Allocates off-chip memory that all cores share. Every core must call it. */
t_vcharp RCCE_shmalloc(size_t bytes);
/* Frees a block from RCCE_shmalloc. */
void RCCE_shfree(t_vcharp block);
/* Makes this core's writes to shared memory visible to the others. */
void RCCE_shflush(void);

/* Drops this core's cached MPB lines, so that its next read is fresh. */
void RC_cache_invalidate(void);

/* The gory interface. Every core must make the same allocations in the same order. */

/* Reserves a multiple of 32 bytes in this core's MPB, or gives NULL. */
t_vcharp RCCE_malloc(size_t bytes);
/* As RCCE_malloc, but takes as much as there is, up to `bytes`. */
t_vcharp RCCE_malloc_request(size_t bytes, size_t *granted);
/* Frees a block from RCCE_malloc. */
void RCCE_free(t_vcharp block);
/* Copies whole lines from `source` to the place of `target` in the MPB of core `ue`. */
int RCCE_put(t_vcharp target, t_vcharp source, int bytes, int ue);
/* Copies whole lines to `target` from the place of `source` in the MPB of core `ue`. */
int RCCE_get(t_vcharp target, t_vcharp source, int bytes, int ue);
/* Reserves a flag. Each core has its own copy, which starts unset. */
int RCCE_flag_alloc(RCCE_FLAG *flag);
/* Gives a flag back. */
int RCCE_flag_free(RCCE_FLAG *flag);
/* Sets or unsets the copy of the flag in the MPB of core `ue`. */
int RCCE_flag_write(RCCE_FLAG *flag, RCCE_FLAG_STATUS status, int ue);
/* Reads the copy of the flag in the MPB of core `ue`, without waiting. */
int RCCE_flag_read(RCCE_FLAG flag, RCCE_FLAG_STATUS *status, int ue);
/* Waits until this core's own copy of the flag has this status, and leaves it so. */
int RCCE_wait_until(RCCE_FLAG flag, RCCE_FLAG_STATUS status);
/* Waits for the lock of core `ue`, and takes it. Any core may take any lock. */
int RCCE_acquire_lock(int ue);
/* Lets go of the lock of core `ue`. */
int RCCE_release_lock(int ue);

#ifdef GORY
/* The program supplies the buffer space and the flags. */

#define RCCE_send RCCE_send_gory
#define RCCE_recv RCCE_recv_gory
#define RCCE_recv_test RCCE_recv_test_gory
/* Sends `bytes` to core `dest`, and returns once that core has received them all. */
int RCCE_send(char *buffer, t_vcharp combuf, size_t chunk, RCCE_FLAG *ready, RCCE_FLAG *sent,
              size_t bytes, int dest);
/* Waits for exactly `bytes` from core `source`. */
int RCCE_recv(char *buffer, t_vcharp combuf, size_t chunk, RCCE_FLAG *ready, RCCE_FLAG *sent,
              size_t bytes, int source);
/* Receives the message if `source` has begun to send it. `done` says whether it had. */
int RCCE_recv_test(char *buffer, t_vcharp combuf, size_t chunk, RCCE_FLAG *ready, RCCE_FLAG *sent,
                   size_t bytes, int source, int *done);
#else
/* Sends `bytes` to core `dest`, and returns once that core has received them all. */
int RCCE_send(char *buffer, size_t bytes, int dest);
/* Waits for exactly `bytes` from core `source`. */
int RCCE_recv(char *buffer, size_t bytes, int source);
/* Receives the message if `source` has begun to send it. `done` says whether it had. */
int RCCE_recv_test(char *buffer, size_t bytes, int source, int *done);
#endif

#endif
