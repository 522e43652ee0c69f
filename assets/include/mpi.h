/* MPI 3.1 over NewMadeleine. */
#ifndef MPI_H
#define MPI_H

#include <stddef.h>

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

/* A handle's top byte tells its kind, so that swapped arguments are found out. */
typedef int MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_Group, MPI_Info, MPI_Op, MPI_Request, MPI_Win;
typedef long MPI_Aint;
typedef long long MPI_Offset, MPI_Count;

typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
  int _cancelled;
  long _bytes;
} MPI_Status;

typedef void MPI_User_function(void *invec, void *inoutvec, int *len, MPI_Datatype *datatype);
typedef void MPI_Comm_errhandler_function(MPI_Comm *comm, int *code, ...);

#define MPI_COMM_NULL ((MPI_Comm)0x43000000)
#define MPI_COMM_WORLD ((MPI_Comm)0x43000001) /* all the ranks of the program */
#define MPI_COMM_SELF ((MPI_Comm)0x43000002)
#define MPI_GROUP_NULL ((MPI_Group)0x47000000)
#define MPI_GROUP_EMPTY ((MPI_Group)0x47000001)
#define MPI_ERRHANDLER_NULL ((MPI_Errhandler)0x45000000)
#define MPI_ERRORS_ARE_FATAL ((MPI_Errhandler)0x45000001)
#define MPI_ERRORS_RETURN ((MPI_Errhandler)0x45000002)
#define MPI_INFO_NULL ((MPI_Info)0x49000000)
#define MPI_INFO_ENV ((MPI_Info)0x49000001)
#define MPI_REQUEST_NULL ((MPI_Request)0x52000000)
#define MPI_WIN_NULL ((MPI_Win)0x57000000)

#define MPI_DATATYPE_NULL ((MPI_Datatype)0x44000000)
#define MPI_CHAR ((MPI_Datatype)0x44000001)
#define MPI_SIGNED_CHAR ((MPI_Datatype)0x44000002)
#define MPI_UNSIGNED_CHAR ((MPI_Datatype)0x44000003)
#define MPI_SHORT ((MPI_Datatype)0x44000004)
#define MPI_UNSIGNED_SHORT ((MPI_Datatype)0x44000005)
#define MPI_INT ((MPI_Datatype)0x44000006)
#define MPI_UNSIGNED ((MPI_Datatype)0x44000007)
#define MPI_LONG ((MPI_Datatype)0x44000008)
#define MPI_UNSIGNED_LONG ((MPI_Datatype)0x44000009)
#define MPI_LONG_LONG ((MPI_Datatype)0x4400000a)
#define MPI_UNSIGNED_LONG_LONG ((MPI_Datatype)0x4400000b)
#define MPI_FLOAT ((MPI_Datatype)0x4400000c)
#define MPI_DOUBLE ((MPI_Datatype)0x4400000d)
#define MPI_LONG_DOUBLE ((MPI_Datatype)0x4400000e)
#define MPI_C_BOOL ((MPI_Datatype)0x4400000f)
#define MPI_WCHAR ((MPI_Datatype)0x44000010)
#define MPI_BYTE ((MPI_Datatype)0x44000011)
#define MPI_PACKED ((MPI_Datatype)0x44000012)
#define MPI_C_FLOAT_COMPLEX ((MPI_Datatype)0x44000013)
#define MPI_C_DOUBLE_COMPLEX ((MPI_Datatype)0x44000014)
#define MPI_SHORT_INT ((MPI_Datatype)0x44000015)
#define MPI_2INT ((MPI_Datatype)0x44000016)
#define MPI_LONG_INT ((MPI_Datatype)0x44000017)
#define MPI_FLOAT_INT ((MPI_Datatype)0x44000018)
#define MPI_DOUBLE_INT ((MPI_Datatype)0x44000019)
#define MPI_LONG_DOUBLE_INT ((MPI_Datatype)0x4400001a)
#define MPI_LB ((MPI_Datatype)0x4400001b)
#define MPI_UB ((MPI_Datatype)0x4400001c)
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_INT8_T MPI_SIGNED_CHAR
#define MPI_INT16_T MPI_SHORT
#define MPI_INT32_T MPI_INT
#define MPI_INT64_T MPI_LONG
#define MPI_UINT8_T MPI_UNSIGNED_CHAR
#define MPI_UINT16_T MPI_UNSIGNED_SHORT
#define MPI_UINT32_T MPI_UNSIGNED
#define MPI_UINT64_T MPI_UNSIGNED_LONG
#define MPI_AINT MPI_LONG
#define MPI_OFFSET MPI_LONG_LONG
#define MPI_COUNT MPI_LONG_LONG
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX

/* Fortran's names, which find their way into C programs. */

#define MPI_CHARACTER MPI_CHAR
#define MPI_INTEGER MPI_INT
#define MPI_LOGICAL MPI_INT
#define MPI_REAL MPI_FLOAT
#define MPI_REAL8 MPI_DOUBLE
#define MPI_DOUBLE_PRECISION MPI_DOUBLE
#define MPI_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX
#define MPI_2INTEGER MPI_2INT

#define MPI_OP_NULL ((MPI_Op)0x4f000000)
#define MPI_SUM ((MPI_Op)0x4f000001)
#define MPI_PROD ((MPI_Op)0x4f000002)
#define MPI_MIN ((MPI_Op)0x4f000003)
#define MPI_MAX ((MPI_Op)0x4f000004)
#define MPI_LAND ((MPI_Op)0x4f000005)
#define MPI_LOR ((MPI_Op)0x4f000006)
#define MPI_LXOR ((MPI_Op)0x4f000007)
#define MPI_BAND ((MPI_Op)0x4f000008)
#define MPI_BOR ((MPI_Op)0x4f000009)
#define MPI_BXOR ((MPI_Op)0x4f00000a)
#define MPI_MINLOC ((MPI_Op)0x4f00000b)
#define MPI_MAXLOC ((MPI_Op)0x4f00000c)
#define MPI_REPLACE ((MPI_Op)0x4f00000d)
#define MPI_NO_OP ((MPI_Op)0x4f00000e)

/* None is -1, so a rank that is off by one is an error. */

#define MPI_UNDEFINED (-333)
#define MPI_ANY_TAG (-444) /* in a receive: whatever its tag */
#define MPI_ANY_SOURCE (-555) /* in a receive: whoever sent it */
#define MPI_PROC_NULL (-666) /* nobody: a send or receive returns at once */

#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)-222) /* as `sendbuf`: the input is in `recvbuf` */
#define MPI_STATUS_IGNORE ((MPI_Status *)0) /* when you need no source, tag or size */
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)

#define MPI_BSEND_OVERHEAD 96
#define MPI_MAX_PROCESSOR_NAME 128
#define MPI_MAX_ERROR_STRING 256
#define MPI_MAX_OBJECT_NAME 128
#define MPI_MAX_LIBRARY_VERSION_STRING 256
#define MPI_MAX_INFO_KEY 255
#define MPI_MAX_INFO_VAL 1024

#define MPI_THREAD_SINGLE 0
#define MPI_THREAD_FUNNELED 1
#define MPI_THREAD_SERIALIZED 2
#define MPI_THREAD_MULTIPLE 3
#define MPI_IDENT 0
#define MPI_CONGRUENT 1
#define MPI_SIMILAR 2
#define MPI_UNEQUAL 3
#define MPI_CART 1
#define MPI_GRAPH 2
#define MPI_DIST_GRAPH 3
#define MPI_ORDER_C 1
#define MPI_ORDER_FORTRAN 2
#define MPI_COMM_TYPE_SHARED 1
#define MPI_LOCK_EXCLUSIVE 1
#define MPI_LOCK_SHARED 2
#define MPI_MODE_NOCHECK 1024
#define MPI_MODE_NOSTORE 2048
#define MPI_MODE_NOPUT 4096
#define MPI_MODE_NOPRECEDE 8192
#define MPI_MODE_NOSUCCEED 16384

/* Attributes. */

#define MPI_KEYVAL_INVALID 0
#define MPI_TAG_UB 1
#define MPI_HOST 2
#define MPI_IO 3
#define MPI_WTIME_IS_GLOBAL 4
#define MPI_UNIVERSE_SIZE 5
#define MPI_APPNUM 6
#define MPI_LASTUSEDCODE 7
#define MPI_WIN_BASE 8
#define MPI_WIN_SIZE 9
#define MPI_WIN_DISP_UNIT 10
#define MPI_WIN_CREATE_FLAVOR 11
#define MPI_WIN_MODEL 12
#define MPI_WIN_FLAVOR_CREATE 1
#define MPI_WIN_FLAVOR_ALLOCATE 2
#define MPI_WIN_FLAVOR_DYNAMIC 3
#define MPI_WIN_FLAVOR_SHARED 4
#define MPI_WIN_SEPARATE 1
#define MPI_WIN_UNIFIED 2

#define MPI_SUCCESS 0
#define MPI_ERR_BUFFER 1
#define MPI_ERR_COUNT 2
#define MPI_ERR_TYPE 3
#define MPI_ERR_TAG 4
#define MPI_ERR_COMM 5
#define MPI_ERR_RANK 6
#define MPI_ERR_REQUEST 7
#define MPI_ERR_ROOT 8
#define MPI_ERR_GROUP 9
#define MPI_ERR_OP 10
#define MPI_ERR_TOPOLOGY 11
#define MPI_ERR_DIMS 12
#define MPI_ERR_ARG 13
#define MPI_ERR_UNKNOWN 14
#define MPI_ERR_TRUNCATE 15
#define MPI_ERR_OTHER 16
#define MPI_ERR_INTERN 17
#define MPI_ERR_IN_STATUS 18
#define MPI_ERR_PENDING 19
#define MPI_ERR_KEYVAL 20
#define MPI_ERR_NO_MEM 21
#define MPI_ERR_BASE 22
#define MPI_ERR_INFO_KEY 23
#define MPI_ERR_INFO_VALUE 24
#define MPI_ERR_INFO_NOKEY 25
#define MPI_ERR_INFO 26
#define MPI_ERR_WIN 27
#define MPI_ERR_SIZE 28
#define MPI_ERR_DISP 29
#define MPI_ERR_LOCKTYPE 30
#define MPI_ERR_ASSERT 31
#define MPI_ERR_RMA_CONFLICT 32
#define MPI_ERR_RMA_SYNC 33
#define MPI_ERR_RMA_RANGE 34
#define MPI_ERR_LASTCODE MPI_ERR_RMA_RANGE

/* The environment. */

/* Call it before any other MPI call, on every rank. */
int MPI_Init(int *argc, char ***argv);
/* MPI_Init that also asks for a level of thread support. */
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided);
/* Call it last, on every rank, with no request left open. */
int MPI_Finalize(void);
/* Whether MPI_Init has been called. */
int MPI_Initialized(int *flag);
/* Whether MPI_Finalize has been called. */
int MPI_Finalized(int *flag);
/* Whether this thread called MPI_Init. */
int MPI_Is_thread_main(int *flag);
/* The level of thread support. */
int MPI_Query_thread(int *provided);
/* Ends all ranks, as a failure. */
int MPI_Abort(MPI_Comm comm, int errorcode);
/* The name of this rank's core, and its length. */
int MPI_Get_processor_name(char *name, int *resultlen);
/* The version of the MPI standard. */
int MPI_Get_version(int *version, int *subversion);
/* A line that describes the library, and its length. */
int MPI_Get_library_version(char *version, int *resultlen);
/* Allocates memory. `baseptr` is the address of your pointer. */
int MPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *baseptr);
/* Frees memory from MPI_Alloc_mem. */
int MPI_Free_mem(void *base);
/* A hook for profilers, which does nothing here. */
int MPI_Pcontrol(int level, ...);
/* Modelled seconds since the run began. */
double MPI_Wtime(void);
/* The resolution of MPI_Wtime, in seconds. */
double MPI_Wtick(void);

/* Errors. */

/* Makes an error handler of a function. */
int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function *function, MPI_Errhandler *errhandler);
/* Chooses what an error on the communicator does, such as MPI_ERRORS_RETURN. */
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler);
/* The communicator's error handler. */
int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *errhandler);
/* Raises an error on the communicator. */
int MPI_Comm_call_errhandler(MPI_Comm comm, int errorcode);
/* Frees an error handler. */
int MPI_Errhandler_free(MPI_Errhandler *errhandler);
/* The MPI_ERR_ class of an error code. */
int MPI_Error_class(int errorcode, int *errorclass);
/* Writes the words for an error code, and their length. */
int MPI_Error_string(int errorcode, char *string, int *resultlen);

/* Info objects. */

/* Makes an empty set of hints. */
int MPI_Info_create(MPI_Info *info);
/* Frees a set of hints. */
int MPI_Info_free(MPI_Info *info);
/* Copies a set of hints. */
int MPI_Info_dup(MPI_Info info, MPI_Info *newinfo);
/* Adds or replaces a hint. */
int MPI_Info_set(MPI_Info info, const char *key, const char *value);
/* Removes a hint. */
int MPI_Info_delete(MPI_Info info, const char *key);
/* A hint's value. `flag` says whether the key is there. */
int MPI_Info_get(MPI_Info info, const char *key, int valuelen, char *value, int *flag);
/* The length of a hint's value. `flag` says whether the key is there. */
int MPI_Info_get_valuelen(MPI_Info info, const char *key, int *valuelen, int *flag);
/* How many hints there are. */
int MPI_Info_get_nkeys(MPI_Info info, int *nkeys);
/* The key of hint `n`, counted from 0. */
int MPI_Info_get_nthkey(MPI_Info info, int n, char *key);

/* Sends and receives. */

/* Sends `count` items, and returns once `buf` may be reused. It may wait for the receive. */
int MPI_Send(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm);
/* Sends, and returns only once a receive has matched the message. */
int MPI_Ssend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm);
/* Sends a copy and returns at once. It needs room from MPI_Buffer_attach. */
int MPI_Bsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm);
/* A send whose receive must already be posted. */
int MPI_Rsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm);
/* Starts a send. Do not change `buf` until the request is complete. */
int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
    MPI_Request *request);
/* Starts a send that is complete only once a receive has matched it. */
int MPI_Issend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
    MPI_Request *request);
/* Starts a buffered send. */
int MPI_Ibsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
    MPI_Request *request);
/* Starts a send whose receive must already be posted. */
int MPI_Irsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
    MPI_Request *request);
/* Prepares a send that MPI_Start can start again and again. */
int MPI_Send_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request *request);
/* Prepares a synchronous send for MPI_Start. */
int MPI_Ssend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request *request);
/* Prepares a buffered send for MPI_Start. */
int MPI_Bsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request *request);
/* Prepares a ready send for MPI_Start. */
int MPI_Rsend_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request *request);
/* Waits for a message with this source and tag, of up to `count` items. */
int MPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
    MPI_Status *status);
/* Starts a receive. Do not touch `buf` until the request is complete. */
int MPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
    MPI_Request *request);
/* Prepares a receive that MPI_Start can start again and again. */
int MPI_Recv_init(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
    MPI_Request *request);
/* Sends and receives at once, so that two ranks can swap without a deadlock. */
int MPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
    void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm,
    MPI_Status *status);
/* MPI_Sendrecv with one buffer, which the incoming message overwrites. */
int MPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag,
    int source, int recvtag, MPI_Comm comm, MPI_Status *status);
/* Waits for a matching message and describes it, without receiving it. */
int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status);
/* Looks once for a matching message. `flag` says whether there is one. */
int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status);
/* How many items the message of this status holds. */
int MPI_Get_count(const MPI_Status *status, MPI_Datatype datatype, int *count);
/* How many values of basic types the message of this status holds. */
int MPI_Get_elements(const MPI_Status *status, MPI_Datatype datatype, int *count);
/* Gives the library room for MPI_Bsend: the data and MPI_BSEND_OVERHEAD for each message. */
int MPI_Buffer_attach(void *buffer, int size);
/* Waits until the buffered messages have gone, and hands the room back. */
int MPI_Buffer_detach(void *buffer_addr, int *size);

/* Requests. */

/* Waits until the request is complete. */
int MPI_Wait(MPI_Request *request, MPI_Status *status);
/* Looks once. `flag` says whether the request is complete. */
int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status);
/* Waits until all the requests are complete. */
int MPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[]);
/* Looks once. `flag` says whether all the requests are complete. */
int MPI_Testall(int count, MPI_Request requests[], int *flag, MPI_Status statuses[]);
/* Waits until one request is complete. `index` says which. */
int MPI_Waitany(int count, MPI_Request requests[], int *index, MPI_Status *status);
/* Looks once for a complete request. `index` says which. */
int MPI_Testany(int count, MPI_Request requests[], int *index, int *flag, MPI_Status *status);
/* Waits until at least one request is complete, and lists those that are. */
int MPI_Waitsome(int incount, MPI_Request requests[], int *outcount, int indices[],
    MPI_Status statuses[]);
/* Lists the requests that are complete, without waiting. */
int MPI_Testsome(int incount, MPI_Request requests[], int *outcount, int indices[],
    MPI_Status statuses[]);
/* MPI_Test that does not free the request. */
int MPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status);
/* Starts a prepared send or receive. */
int MPI_Start(MPI_Request *request);
/* Withdraws a receive that nothing has matched. It still needs a wait. */
int MPI_Cancel(MPI_Request *request);
/* Lets go of a request. A transfer that has started goes on. */
int MPI_Request_free(MPI_Request *request);
/* Starts several prepared sends and receives. */
int MPI_Startall(int count, MPI_Request requests[]);
/* Whether the request of this status was cancelled. */
int MPI_Test_cancelled(const MPI_Status *status, int *flag);

/* Collectives. */

/* Waits until every rank of the communicator has called it. */
int MPI_Barrier(MPI_Comm comm);
/* Starts MPI_Barrier, and gives a request to wait for. */
int MPI_Ibarrier(MPI_Comm comm, MPI_Request *request);
/* Copies the root's buffer to every other rank. All must call it. */
int MPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm);
/* Starts MPI_Bcast, and gives a request to wait for. */
int MPI_Ibcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm,
    MPI_Request *request);
/* Collects a block from each rank at the root. `recvcount` is that of one block. */
int MPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm);
/* Starts MPI_Gather, and gives a request to wait for. */
int MPI_Igather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request);
/* Deals the root's buffer out, a block to each rank. `sendcount` is that of one block. */
int MPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm);
/* Starts MPI_Scatter, and gives a request to wait for. */
int MPI_Iscatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request);
/* MPI_Gather with a count and a place for each rank. */
int MPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm);
/* Starts MPI_Gatherv, and gives a request to wait for. */
int MPI_Igatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root, MPI_Comm comm,
    MPI_Request *request);
/* MPI_Scatter with a count and a place for each rank. */
int MPI_Scatterv(const void *sendbuf, const int sendcounts[], const int displs[],
    MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root,
    MPI_Comm comm);
/* Starts MPI_Scatterv, and gives a request to wait for. */
int MPI_Iscatterv(const void *sendbuf, const int sendcounts[], const int displs[],
    MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root,
    MPI_Comm comm, MPI_Request *request);
/* Collects a block from each rank, at every rank. */
int MPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, MPI_Comm comm);
/* Starts MPI_Allgather, and gives a request to wait for. */
int MPI_Iallgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request);
/* Every rank sends its block `i` to rank `i`, and gets one from each. */
int MPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, MPI_Comm comm);
/* Starts MPI_Alltoall, and gives a request to wait for. */
int MPI_Ialltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request);
/* MPI_Allgather with a count and a place for each rank. */
int MPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm);
/* Starts MPI_Allgatherv, and gives a request to wait for. */
int MPI_Iallgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
    const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Request *request);
/* MPI_Alltoall with counts and places for each rank. */
int MPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[],
    MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[],
    MPI_Datatype recvtype, MPI_Comm comm);
/* Starts MPI_Alltoallv, and gives a request to wait for. */
int MPI_Ialltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[],
    MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[],
    MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request);
/* Combines all ranks' `sendbuf`, item by item, into the root's `recvbuf`. All must call it. */
int MPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    int root, MPI_Comm comm);
/* Starts MPI_Reduce, and gives a request to wait for. */
int MPI_Ireduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    int root, MPI_Comm comm, MPI_Request *request);
/* As MPI_Reduce, but every rank gets the result. */
int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    MPI_Comm comm);
/* Starts MPI_Allreduce, and gives a request to wait for. */
int MPI_Iallreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    MPI_Comm comm, MPI_Request *request);
/* Gives each rank the reduction over the ranks up to and including itself. */
int MPI_Scan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    MPI_Comm comm);
/* Starts MPI_Scan, and gives a request to wait for. */
int MPI_Iscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    MPI_Comm comm, MPI_Request *request);
/* Gives each rank the reduction over the ranks before it. */
int MPI_Exscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    MPI_Comm comm);
/* Starts MPI_Exscan, and gives a request to wait for. */
int MPI_Iexscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
    MPI_Comm comm, MPI_Request *request);
/* Reduces, and deals the result out by `recvcounts`. */
int MPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[],
    MPI_Datatype datatype, MPI_Op op, MPI_Comm comm);
/* Starts MPI_Reduce_scatter, and gives a request to wait for. */
int MPI_Ireduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[],
    MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request);
/* Reduces, and deals the result out in equal blocks. */
int MPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount,
    MPI_Datatype datatype, MPI_Op op, MPI_Comm comm);
/* Starts MPI_Reduce_scatter_block, and gives a request to wait for. */
int MPI_Ireduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount,
    MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request);
/* Combines two buffers of this rank, with no message. */
int MPI_Reduce_local(const void *inbuf, void *inoutbuf, int count, MPI_Datatype datatype,
    MPI_Op op);
/* Makes a reduction operation of a function. */
int MPI_Op_create(MPI_User_function *function, int commute, MPI_Op *op);
/* Whether the operation may take its operands in any order. */
int MPI_Op_commutative(MPI_Op op, int *commute);
/* Frees an operation. */
int MPI_Op_free(MPI_Op *op);

/* Communicators. */

/* This rank's number in the communicator, counted from 0. */
int MPI_Comm_rank(MPI_Comm comm, int *rank);
/* How many ranks the communicator has. */
int MPI_Comm_size(MPI_Comm comm, int *size);
/* Makes a communicator of the same ranks, whose messages stay apart. */
int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm);
/* Makes a communicator for each `color`, with its ranks in the order of `key`. */
int MPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm);
/* Splits by shared memory, which here leaves each rank alone. */
int MPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm);
/* Makes a communicator of a group. All ranks of `comm` must call it. */
int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm);
/* Makes a communicator of a group. Only its members call it. */
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm);
/* Frees a communicator. */
int MPI_Comm_free(MPI_Comm *comm);
/* MPI_IDENT, MPI_CONGRUENT, MPI_SIMILAR or MPI_UNEQUAL. */
int MPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result);
/* Whether it is an intercommunicator, which none here is. */
int MPI_Comm_test_inter(MPI_Comm comm, int *flag);
/* Names the communicator. */
int MPI_Comm_set_name(MPI_Comm comm, const char *name);
/* The communicator's name, and its length. */
int MPI_Comm_get_name(MPI_Comm comm, char *name, int *resultlen);
/* A pointer to an attribute such as MPI_TAG_UB. `flag` says whether it is set. */
int MPI_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *flag);

/* Groups. */

/* The group of the communicator's ranks. */
int MPI_Comm_group(MPI_Comm comm, MPI_Group *group);
/* This rank's number in the group, or MPI_UNDEFINED. */
int MPI_Group_rank(MPI_Group group, int *rank);
/* How many ranks the group has. */
int MPI_Group_size(MPI_Group group, int *size);
/* The group of the listed ranks, in that order. */
int MPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup);
/* The group without the listed ranks. */
int MPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup);
/* The group of the ranks in these ranges: first, last, stride. */
int MPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup);
/* The group without the ranks in these ranges: first, last, stride. */
int MPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup);
/* The ranks of either group. */
int MPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup);
/* The ranks of both groups. */
int MPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup);
/* The ranks of the first group that the second lacks. */
int MPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup);
/* The numbers in `group2` of these ranks of `group1`. */
int MPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2,
    int ranks2[]);
/* MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL. */
int MPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result);
/* Frees a group. */
int MPI_Group_free(MPI_Group *group);

/* Cartesian topologies. */

/* Fills the zeros of `dims`, for a grid that is as square as it can be. */
int MPI_Dims_create(int nnodes, int ndims, int dims[]);
/* Makes a communicator whose ranks form a grid. A periodic dimension wraps round. */
int MPI_Cart_create(MPI_Comm comm, int ndims, const int dims[], const int periods[], int reorder,
    MPI_Comm *newcomm);
/* Cuts a grid into rows, columns or slices. */
int MPI_Cart_sub(MPI_Comm comm, const int remain_dims[], MPI_Comm *newcomm);
/* The place of a rank in the grid. */
int MPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[]);
/* The rank at a place in the grid. */
int MPI_Cart_rank(MPI_Comm comm, const int coords[], int *rank);
/* The neighbours `disp` steps away along one dimension, or MPI_PROC_NULL past an edge. */
int MPI_Cart_shift(MPI_Comm comm, int direction, int disp, int *source, int *dest);
/* The grid's shape, and this rank's place in it. */
int MPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[]);
/* How many dimensions the grid has. */
int MPI_Cartdim_get(MPI_Comm comm, int *ndims);
/* MPI_CART for a grid, or else MPI_UNDEFINED. */
int MPI_Topo_test(MPI_Comm comm, int *status);

/* Datatypes. */

/* A type of `count` items in a row. */
int MPI_Type_contiguous(int count, MPI_Datatype oldtype, MPI_Datatype *newtype);
/* A type of `count` blocks that begin `stride` items apart, such as a column. */
int MPI_Type_vector(int count, int blocklength, int stride, MPI_Datatype oldtype,
    MPI_Datatype *newtype);
/* MPI_Type_vector with the stride in bytes. */
int MPI_Type_create_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype oldtype,
    MPI_Datatype *newtype);
/* A type of blocks, each with its own length and place. */
int MPI_Type_indexed(int count, const int blocklengths[], const int displacements[],
    MPI_Datatype oldtype, MPI_Datatype *newtype);
/* MPI_Type_indexed with the places in bytes. */
int MPI_Type_create_hindexed(int count, const int blocklengths[], const MPI_Aint displacements[],
    MPI_Datatype oldtype, MPI_Datatype *newtype);
/* MPI_Type_indexed with one length for all blocks. */
int MPI_Type_create_indexed_block(int count, int blocklength, const int displacements[],
    MPI_Datatype oldtype, MPI_Datatype *newtype);
/* MPI_Type_create_indexed_block with the places in bytes. */
int MPI_Type_create_hindexed_block(int count, int blocklength, const MPI_Aint displacements[],
    MPI_Datatype oldtype, MPI_Datatype *newtype);
/* A type of fields, each with its own length, offset in bytes and type. */
int MPI_Type_create_struct(int count, const int blocklengths[], const MPI_Aint displacements[],
    const MPI_Datatype types[], MPI_Datatype *newtype);
/* A type for a rectangular part of an array. */
int MPI_Type_create_subarray(int ndims, const int sizes[], const int subsizes[], const int starts[],
    int order, MPI_Datatype oldtype, MPI_Datatype *newtype);
/* The same type, with another distance from one item to the next. */
int MPI_Type_create_resized(MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent,
    MPI_Datatype *newtype);
/* Copies a type. */
int MPI_Type_dup(MPI_Datatype oldtype, MPI_Datatype *newtype);
/* Makes a type ready for use in messages. */
int MPI_Type_commit(MPI_Datatype *datatype);
/* Frees a type. */
int MPI_Type_free(MPI_Datatype *datatype);
/* The bytes of data in one item, without gaps. */
int MPI_Type_size(MPI_Datatype datatype, int *size);
/* The type's lower bound, and the bytes from one item to the next. */
int MPI_Type_get_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent);
/* Where the type's data begins and how far it spans, whatever its resizing. */
int MPI_Type_get_true_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent);
/* An address as a number, for working out offsets. */
int MPI_Get_address(const void *location, MPI_Aint *address);
/* Appends items to a buffer at `position`, and moves that on. */
int MPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
    int *position, MPI_Comm comm);
/* Takes items from a packed buffer at `position`, and moves that on. */
int MPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount,
    MPI_Datatype datatype, MPI_Comm comm);
/* The bytes that packing these items needs. */
int MPI_Pack_size(int incount, MPI_Datatype datatype, MPI_Comm comm, int *size);
#define MPI_Aint_add(base, disp) ((MPI_Aint)(base) + (MPI_Aint)(disp))
#define MPI_Aint_diff(addr1, addr2) ((MPI_Aint)(addr1) - (MPI_Aint)(addr2))

/* Windows. */

/* Opens this memory to the other ranks' puts and gets. All must call it. */
int MPI_Win_create(void *base, MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm,
    MPI_Win *win);
/* MPI_Win_create that allocates the memory. `baseptr` is the address of your pointer. */
int MPI_Win_allocate(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr,
    MPI_Win *win);
/* Closes a window. All its ranks must call it. */
int MPI_Win_free(MPI_Win *win);
/* Completes all accesses since the last fence, and allows new ones. All must call it. */
int MPI_Win_fence(int assertion, MPI_Win win);
/* Takes a shared lock on every rank's part of the window. */
int MPI_Win_lock_all(int assertion, MPI_Win win);
/* Lets a group access this rank's part, until MPI_Win_wait. */
int MPI_Win_post(MPI_Group group, int assertion, MPI_Win win);
/* Begins accesses to a group that posts, until MPI_Win_complete. */
int MPI_Win_start(MPI_Group group, int assertion, MPI_Win win);
/* Ends the accesses that MPI_Win_start began. */
int MPI_Win_complete(MPI_Win win);
/* Waits until the group of MPI_Win_post has completed its accesses. */
int MPI_Win_wait(MPI_Win win);
/* Completes this rank's accesses, and gives up the locks of MPI_Win_lock_all. */
int MPI_Win_unlock_all(MPI_Win win);
/* Waits until all this rank's accesses have taken effect. */
int MPI_Win_flush_all(MPI_Win win);
/* Waits until the buffers of all this rank's accesses may be used again. */
int MPI_Win_flush_local_all(MPI_Win win);
/* Brings this rank's view of its own part up to date. */
int MPI_Win_sync(MPI_Win win);
/* MPI_Win_wait that only looks. `flag` says whether the accesses are over. */
int MPI_Win_test(MPI_Win win, int *flag);
/* Takes MPI_LOCK_SHARED or MPI_LOCK_EXCLUSIVE on one rank's part of the window. */
int MPI_Win_lock(int lock_type, int rank, int assertion, MPI_Win win);
/* Completes the accesses to that rank, and gives up the lock. */
int MPI_Win_unlock(int rank, MPI_Win win);
/* Waits until the accesses to that rank have taken effect. */
int MPI_Win_flush(int rank, MPI_Win win);
/* Waits until the buffers of the accesses to that rank may be used again. */
int MPI_Win_flush_local(int rank, MPI_Win win);
/* The group of the window's ranks. */
int MPI_Win_get_group(MPI_Win win, MPI_Group *group);
/* An attribute such as MPI_WIN_SIZE. `flag` says whether it is set. */
int MPI_Win_get_attr(MPI_Win win, int keyval, void *value, int *flag);
/* Chooses what an error on the window does. */
int MPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler);
/* The window's error handler. */
int MPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *errhandler);
/* Starts a write into another rank's window. A fence, flush or unlock completes it. */
int MPI_Put(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Win win);
/* MPI_Put with a request, which is complete once the buffer may be reused. */
int MPI_Rput(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Win win, MPI_Request *request);
/* Starts a read from another rank's window. A fence, flush or unlock completes it. */
int MPI_Get(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
    MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win);
/* MPI_Get with a request, which is complete once the data has come. */
int MPI_Rget(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
    MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win,
    MPI_Request *request);
/* MPI_Put that combines with what is there, atomically for each item. */
int MPI_Accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Op op, MPI_Win win);
/* MPI_Accumulate with a request. */
int MPI_Raccumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Op op, MPI_Win win, MPI_Request *request);
/* MPI_Accumulate that also fetches the old values. */
int MPI_Get_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
    void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank,
    MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win);
/* MPI_Get_accumulate with a request. */
int MPI_Rget_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
    void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank,
    MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op, MPI_Win win,
    MPI_Request *request);
/* Combines one item with that in the window atomically, and fetches the old value. */
int MPI_Fetch_and_op(const void *origin_addr, void *result_addr, MPI_Datatype datatype,
    int target_rank, MPI_Aint target_disp, MPI_Op op, MPI_Win win);
/* Replaces one item if it equals `compare_addr`'s, and fetches the old value. */
int MPI_Compare_and_swap(const void *origin_addr, const void *compare_addr, void *result_addr,
    MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win);

/* Names from MPI 1, which older textbooks use. */

/* The bytes from one item to the next. */
int MPI_Type_extent(MPI_Datatype datatype, MPI_Aint *extent);
/* The type's lower bound. */
int MPI_Type_lb(MPI_Datatype datatype, MPI_Aint *displacement);
/* The type's upper bound. */
int MPI_Type_ub(MPI_Datatype datatype, MPI_Aint *displacement);
#define MPI_Address MPI_Get_address
#define MPI_Attr_get MPI_Comm_get_attr
#define MPI_Errhandler_create MPI_Comm_create_errhandler
#define MPI_Errhandler_get MPI_Comm_get_errhandler
#define MPI_Errhandler_set MPI_Comm_set_errhandler
#define MPI_Handler_function MPI_Comm_errhandler_function
#define MPI_Type_hindexed MPI_Type_create_hindexed
#define MPI_Type_hvector MPI_Type_create_hvector
#define MPI_Type_struct MPI_Type_create_struct

#include <mpi_unsupported.h>

#endif
