/* The inside of MOC: envelopes, message ids, buffer space, and the transfers under them. */
#ifndef IMOC_H
#define IMOC_H

#include <moc.h>

#define MOC_REQ_TYPE_DMA 0    /* a receive: it ends with a tag group of this core's DMA */
#define MOC_REQ_TYPE_ISSEND 1 /* a send: it ends when its id is no longer outstanding */

/* The defaults of the settings memcpy_get_threshold and memcpy_put_threshold, as MOC spells them. */
#define MEMCPY_GET_TRESHOLD 156
#define MEMCPY_PUT_TRESHOLD 2210

#define MOC_QUEUE_SLOTS 8
#define MOC_ENVELOPE_VALID 1
#define MOC_ENVELOPE_SPECIAL 2
typedef struct {
  uint64_t ea; /* where the payload is */
  uint32_t size;
  uint8_t tag, comm, mid, flags;
} __attribute__((aligned(16))) moc_message_envelope_t;

#define MOC_STATUS_OUTSTANDING 1
#define MOC_STATUS_BUFFER 2
typedef struct {
  uint64_t ea;
  uint32_t size;
  uint8_t flags, reserved[3];
} __attribute__((aligned(16))) moc_message_status_t;

typedef struct error_strings_struct {
  int error_code;
  char *text;
} error_strings_t;

typedef struct moc_internal_buffer_node_struct {
  struct moc_internal_buffer_node_struct *next_node;
  uint8_t mid;
} moc_internal_buffer_node_t;

/* The oldest envelope that matches, or NULL. It stays where it is. */
moc_message_envelope_t *IMOC_get_entry(int source, int tag, MOC_Comm comm, int isSpecial,
                                       MOC_Status *status);
/* In a copy of a queue, the first free slot in which a message would overtake no other. */
int IMOC_getFreeEntry(moc_message_envelope_t *pqueue, uint8_t tag, MOC_Comm comm, int isSpecial,
                      int *index);
/* Takes the lowest free id and marks it outstanding. */
int IMOC_getFreeMID(int *mid);
/* Waits until the message with this id has been received. */
int IMOC_waitForMessageCompletion(uint8_t mid);
/* *status becomes 1 if the message has been received, and 0 while it is outstanding. */
int IMOC_testForMessageCompletion(uint8_t mid, uint8_t *status);
/* 16-byte-aligned space in main memory, held until the id's flags are cleared. 0 if none fits. */
uint64_t IMOC_bmalloc(uint32_t size, uint8_t mid);

/* Effective addresses, which mean the same on every core. */

/* The effective address of something in this core's memory. */
uint64_t IMOC_ea(const volatile void *pointer);
/* The effective address of the receiver's queue for this sender. */
uint64_t IMOC_queue_ea(int receiver, int sender);
/* The effective address of the status of one of the sender's ids. */
uint64_t IMOC_status_ea(int sender, uint8_t mid);

/* Any size and alignment; they return once the bytes have moved. An SPE uses DMA. The PPE uses
   memcpy below the threshold, and DMA from there. */

/* Copies `size` bytes from `ea` to `local`, at any alignment, and waits for them. */
int IMOC_get(volatile void *local, uint64_t ea, uint32_t size);
/* Copies `size` bytes from `local` to `ea`, at any alignment, and waits for them. */
int IMOC_put(const volatile void *local, uint64_t ea, uint32_t size);

/* A block of main memory, for any rank. 0 if its 4 MiB are used up. */
uint64_t IMOC_main_alloc(uint32_t size);
/* Frees a block from IMOC_main_alloc. */
int IMOC_main_free(uint64_t ea);

#endif
