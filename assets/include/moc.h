/* MOC: MPI-style messages on the Cell. Rank 0 is the PPE, and ranks 1 to 8 are SPEs 0 to 7.
   MOC_X takes the arguments of MPI_X, and returns MOC_SUCCESS or a MOC_ERR_ code. */
#ifndef MOC_H
#define MOC_H

#include <stddef.h>
#include <stdint.h>

#define MOC_SUCCESS 0
#define MOC_ERR_MESSAGE_EXHAUSTED 1 /* no message id is free */
#define MOC_ERR_QUEUE_FULL 2        /* from IMOC_getFreeEntry only: a send waits instead */
#define MOC_ERR_BUFFER 3            /* no buffer space for MOC_Bsend */
#define MOC_ERR_TRUNCATE 4
#define MOC_ERR_RANK 5
#define MOC_ERR_TAG 6
#define MOC_ERR_COMM 7
#define MOC_ERR_COUNT 8
#define MOC_ERR_TYPE 9
#define MOC_ERR_OP 10
#define MOC_ERR_REQUEST 11
#define MOC_ERR_ARG 12
#define MOC_ERR_COMM_EXHAUSTED 13
#define MOC_ERR_NO_SPE 14
#define MOC_MAX_ERROR_STRING 64

#define MOC_ANY_SOURCE (-1)
#define MOC_ANY_TAG (-1)
#define MOC_TAG_UB 255
#define MOC_UNDEFINED (-32766)

typedef int MOC_Comm;
#define MOC_COMM_WORLD 0
#define MOC_COMM_NULL (-1)

typedef int MOC_Datatype;
#define MOC_BYTE 100
#define MOC_CHAR 101
#define MOC_UNSIGNED_CHAR 102
#define MOC_SHORT 103
#define MOC_UNSIGNED_SHORT 104
#define MOC_INT 105
#define MOC_UNSIGNED 106
#define MOC_LONG 107
#define MOC_UNSIGNED_LONG 108
#define MOC_FLOAT 109
#define MOC_DOUBLE 110
#define MOC_SIGNED_CHAR MOC_CHAR
#define MOC_LONG_LONG MOC_LONG
#define MOC_LONG_LONG_INT MOC_LONG
#define MOC_UNSIGNED_LONG_LONG MOC_UNSIGNED_LONG

typedef int MOC_Op;
#define MOC_SUM 200
#define MOC_PROD 201
#define MOC_MIN 202
#define MOC_MAX 203
#define MOC_LAND 204
#define MOC_LOR 205
#define MOC_LXOR 206
#define MOC_BAND 207
#define MOC_BOR 208
#define MOC_BXOR 209

typedef struct {
  int MOC_SOURCE, MOC_TAG, MOC_ERROR;
  uint32_t size; /* in bytes: see MOC_Get_count */
} MOC_Status;
#define MOC_STATUS_IGNORE ((MOC_Status *)0)

typedef struct {
  int request_type; /* MOC_REQ_TYPE_ISSEND or MOC_REQ_TYPE_DMA, of imoc.h */
  int mid;          /* a send's message id */
  uint32_t handle;  /* 0 once MOC_Wait or MOC_Test has finished it */
} MOC_Request;

/* Call it first, on every rank. */
int MOC_Init(int *argc, char ***argv);
/* Call it last. It waits until the buffered messages are received. */
int MOC_Finalize(void);
/* This core's rank: 0 on the PPE, and 1 to 8 on the SPEs. */
int MOC_Comm_rank(MOC_Comm comm, int *rank);
/* How many ranks there are. */
int MOC_Comm_size(MOC_Comm comm, int *size);
/* Makes a communicator of the same ranks, whose messages stay apart. */
int MOC_Comm_dup(MOC_Comm comm, MOC_Comm *copy);
/* Writes the words for an error code, and their length. */
int MOC_Error_string(int code, char *text, int *length);
/* Modelled seconds since the run began. */
double MOC_Wtime(void);

/* Any size and alignment. A sender waits while its queue at the receiver is full. */

/* Sends `count` items, and returns once the receiver has them. */
int MOC_Ssend(const void *buffer, int count, MOC_Datatype type, int dest, int tag, MOC_Comm comm);
/* The same as MOC_Ssend: it returns once the receiver has the message. */
int MOC_Send(const void *buffer, int count, MOC_Datatype type, int dest, int tag, MOC_Comm comm);
/* Sends a copy, which it keeps in main memory. */
int MOC_Bsend(const void *buffer, int count, MOC_Datatype type, int dest, int tag, MOC_Comm comm);
/* Starts a send, which finishes once the receiver has the message. */
int MOC_Issend(const void *buffer, int count, MOC_Datatype type, int dest, int tag, MOC_Comm comm,
               MOC_Request *request);

/* Waits for a message with this source and tag, of up to `count` items. */
int MOC_Recv(void *buffer, int count, MOC_Datatype type, int source, int tag, MOC_Comm comm,
             MOC_Status *status);
/* Starts a receive, which MOC_Wait or MOC_Test finishes. */
int MOC_Irecv(void *buffer, int count, MOC_Datatype type, int source, int tag, MOC_Comm comm,
              MOC_Request *request);
/* Waits for a matching message and describes it, without receiving it. */
int MOC_Probe(int source, int tag, MOC_Comm comm, MOC_Status *status);
/* Looks once for a matching message. `flag` says whether there is one. */
int MOC_Iprobe(int source, int tag, MOC_Comm comm, int *flag, MOC_Status *status);
/* How many items the message of this status holds. */
int MOC_Get_count(const MOC_Status *status, MOC_Datatype type, int *count);

/* Waits until the request has finished. */
int MOC_Wait(MOC_Request *request, MOC_Status *status);
/* Looks once. `flag` says whether the request has finished. */
int MOC_Test(MOC_Request *request, int *flag, MOC_Status *status);

/* Waits until every rank has called it. */
int MOC_Barrier(MOC_Comm comm);
/* Copies the root's buffer to every other rank. All must call it. */
int MOC_Bcast(void *buffer, int count, MOC_Datatype type, int root, MOC_Comm comm);
/* Combines all ranks' input into the root's output. All must call it. */
int MOC_Reduce(const void *input, void *output, int count, MOC_Datatype type, MOC_Op op, int root,
               MOC_Comm comm);

#endif
