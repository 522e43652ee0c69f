/* The Cell's DMA engines and mailboxes, with no library in between.

   A command moves 1, 2, 4 or 8 bytes at that alignment, or a multiple of 16 bytes, up to 16 KiB, at
   16-byte alignment. Both addresses must end in the same four bits. It returns at once: the bytes
   have moved only when its tag group is idle. Commands complete in any order, except that a fenced
   one (f) waits for the earlier ones of its tag, and a barrier (b) makes the later ones wait for
   those too. tid and rid are ignored. */
#ifndef SPU_MFCIO_H
#define SPU_MFCIO_H

#include <stdint.h>

#define MFC_MIN_DMA_SIZE 16
#define MFC_MAX_DMA_SIZE 16384
#define MFC_MAX_DMA_LIST_ELEMENTS 2048

#define mfc_ea2h(ea) ((uint32_t)((uint64_t)(ea) >> 32))
#define mfc_ea2l(ea) ((uint32_t)(uint64_t)(ea))
#define mfc_hl2ea(high, low) ((uint64_t)(high) << 32 | (uint32_t)(low))
#define mfc_ceil128(value) (((value) + 127) & ~127)

/* ---- On an SPE. A get fills its local store. Tags are 0 to 31, and 16 commands can wait. ---- */

/* Queues a DMA from `ea` into the local store. The bytes are there once the tag is idle. */
void mfc_get(volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
             uint32_t rid);
/* mfc_get, after the earlier commands of its tag. */
void mfc_getf(volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);
/* mfc_get, after the earlier commands of its tag and before the later ones. */
void mfc_getb(volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);
/* Queues a DMA from the local store to `ea`. The bytes are there once the tag is idle. */
void mfc_put(const volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
             uint32_t rid);
/* mfc_put, after the earlier commands of its tag. */
void mfc_putf(const volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);
/* mfc_put, after the earlier commands of its tag and before the later ones. */
void mfc_putb(const volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);

typedef struct mfc_list_element {
  uint64_t notify : 1; /* stall after this element, until mfc_write_list_stall_ack */
  uint64_t reserved : 15;
  uint64_t size : 16;
  uint64_t eal : 32; /* the low half of the effective address */
} mfc_list_element_t;

/* Only the high half of ea counts. list_size is in bytes. */

/* Queues a get for each element of a list. */
void mfc_getl(volatile void *ls, uint64_t ea, const volatile void *list,
              uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
/* mfc_getl, after the earlier commands of its tag. */
void mfc_getlf(volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
/* mfc_getl, after the earlier commands of its tag and before the later ones. */
void mfc_getlb(volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
/* Queues a put for each element of a list. */
void mfc_putl(const volatile void *ls, uint64_t ea, const volatile void *list,
              uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
/* mfc_putl, after the earlier commands of its tag. */
void mfc_putlf(const volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
/* mfc_putl, after the earlier commands of its tag and before the later ones. */
void mfc_putlb(const volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
/* Waits until a list stalls, and gives a bit for each tag that has. */
uint32_t mfc_read_list_stall_status(void);
/* 1 if mfc_read_list_stall_status would not wait. */
uint32_t mfc_stat_list_stall_status(void);
/* Lets the stalled list of this tag go on. */
void mfc_write_list_stall_ack(uint32_t tag);

/* Every later command waits for every earlier one, whatever their tags. */
void mfc_barrier(uint32_t tag);
#define mfc_sync(tag) mfc_barrier(tag)
#define mfc_eieio(tag, tid, rid) mfc_barrier(tag)
uint32_t mfc_stat_cmd_queue(void); /* room for so many more commands */

/* Chooses the tags that later reads look at, one bit each: 1 << tag. */
void mfc_write_tag_mask(uint32_t mask);
/* The mask that was last written. */
uint32_t mfc_read_tag_mask(void);
/* Waits until all tags of the mask are idle, and gives their bits. */
uint32_t mfc_read_tag_status_all(void);
/* Waits until one tag of the mask is idle, and gives the bits of those that are. */
uint32_t mfc_read_tag_status_any(void);
/* The bits of the mask's idle tags, without waiting. */
uint32_t mfc_read_tag_status_immediate(void);

/* The same in two steps. */

#define MFC_TAG_UPDATE_IMMEDIATE 0
#define MFC_TAG_UPDATE_ANY 1
#define MFC_TAG_UPDATE_ALL 2
/* Says what mfc_read_tag_status is to wait for. */
void mfc_write_tag_update(uint32_t condition);
#define mfc_write_tag_update_immediate() mfc_write_tag_update(MFC_TAG_UPDATE_IMMEDIATE)
#define mfc_write_tag_update_any() mfc_write_tag_update(MFC_TAG_UPDATE_ANY)
#define mfc_write_tag_update_all() mfc_write_tag_update(MFC_TAG_UPDATE_ALL)
uint32_t mfc_stat_tag_status(void); /* 1 if mfc_read_tag_status would not wait */
/* Waits as mfc_write_tag_update asked, and gives the bits of the mask's idle tags. */
uint32_t mfc_read_tag_status(void);

#define MFC_TAG_INVALID 0xFFFFFFFFu
/* Hands out the tags that MOC leaves alone, 0 to 27. */
uint32_t mfc_tag_reserve(void);
/* Gives back a tag from mfc_tag_reserve. */
uint32_t mfc_tag_release(uint32_t tag);

/* Reads and writes wait. The inbound mailbox holds four words, and the others one. */

/* Waits for a word from the PPE. */
uint32_t spu_read_in_mbox(void);
/* Leaves a word for the PPE, waiting while the mailbox is full. */
void spu_write_out_mbox(uint32_t word);
/* The same as spu_write_out_mbox, for the mailbox on which the PPE can wait. */
void spu_write_out_intr_mbox(uint32_t word);
uint32_t spu_stat_in_mbox(void);  /* words to read */
uint32_t spu_stat_out_mbox(void); /* room to write */
/* Room to write in the interrupt mailbox. */
uint32_t spu_stat_out_intr_mbox(void);

/* ---- On the PPE, as in libspe2, but with the SPE's rank in place of a context. A get still fills
   the local store, at the SPE's own address lsa. Tags are 0 to 15, and 8 commands can wait. ---- */

/* Has the SPE's engine copy from `ea` into its local store. */
int spe_mfcio_get(int rank, uint32_t lsa, const volatile void *ea, uint32_t size, uint32_t tag,
                  uint32_t tid, uint32_t rid);
/* spe_mfcio_get, after the earlier commands of its tag. */
int spe_mfcio_getf(int rank, uint32_t lsa, const volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);
/* spe_mfcio_get, after the earlier commands of its tag and before the later ones. */
int spe_mfcio_getb(int rank, uint32_t lsa, const volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);
/* Has the SPE's engine copy from its local store to `ea`. */
int spe_mfcio_put(int rank, uint32_t lsa, volatile void *ea, uint32_t size, uint32_t tag,
                  uint32_t tid, uint32_t rid);
/* spe_mfcio_put, after the earlier commands of its tag. */
int spe_mfcio_putf(int rank, uint32_t lsa, volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);
/* spe_mfcio_put, after the earlier commands of its tag and before the later ones. */
int spe_mfcio_putb(int rank, uint32_t lsa, volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);

#define SPE_TAG_ALL 1
#define SPE_TAG_ANY 2
#define SPE_TAG_IMMEDIATE 3
/* Waits for all, any or none of the mask's tags, and gives the idle ones. */
int spe_mfcio_tag_status_read(int rank, uint32_t mask, uint32_t behavior, uint32_t *idle);

/* The local store, mapped into the PPE's address space. Each access is slow. */
void *spe_ls_area_get(int rank);

/* Each gives the number of words that it moved. spe_out_mbox_read never waits. */
#define SPE_MBOX_ALL_BLOCKING 1
#define SPE_MBOX_ANY_BLOCKING 2
#define SPE_MBOX_ANY_NONBLOCKING 3
/* Writes words to the SPE's inbound mailbox, and gives their number. */
int spe_in_mbox_write(int rank, const uint32_t *words, int count, uint32_t behavior);
/* Reads the words that the SPE has left, without waiting, and gives their number. */
int spe_out_mbox_read(int rank, uint32_t *words, int count);
/* Reads from the SPE's interrupt mailbox, and gives the number of words. */
int spe_out_intr_mbox_read(int rank, uint32_t *words, int count, uint32_t behavior);
int spe_in_mbox_status(int rank);  /* room to write */
int spe_out_mbox_status(int rank); /* words to read */
/* Words to read in the SPE's interrupt mailbox. */
int spe_out_intr_mbox_status(int rank);

#endif
