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

void mfc_get(volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
             uint32_t rid);
void mfc_getf(volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);
void mfc_getb(volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);
void mfc_put(const volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
             uint32_t rid);
void mfc_putf(const volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);
void mfc_putb(const volatile void *ls, uint64_t ea, uint32_t size, uint32_t tag, uint32_t tid,
              uint32_t rid);

typedef struct mfc_list_element {
  uint64_t notify : 1; /* stall after this element, until mfc_write_list_stall_ack */
  uint64_t reserved : 15;
  uint64_t size : 16;
  uint64_t eal : 32; /* the low half of the effective address */
} mfc_list_element_t;

/* Only the high half of ea counts. list_size is in bytes. */
void mfc_getl(volatile void *ls, uint64_t ea, const volatile void *list,
              uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
void mfc_getlf(volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
void mfc_getlb(volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
void mfc_putl(const volatile void *ls, uint64_t ea, const volatile void *list,
              uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
void mfc_putlf(const volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
void mfc_putlb(const volatile void *ls, uint64_t ea, const volatile void *list,
               uint32_t list_size, uint32_t tag, uint32_t tid, uint32_t rid);
uint32_t mfc_read_list_stall_status(void);
uint32_t mfc_stat_list_stall_status(void);
void mfc_write_list_stall_ack(uint32_t tag);

/* Every later command waits for every earlier one, whatever their tags. */
void mfc_barrier(uint32_t tag);
#define mfc_sync(tag) mfc_barrier(tag)
#define mfc_eieio(tag, tid, rid) mfc_barrier(tag)
uint32_t mfc_stat_cmd_queue(void); /* room for so many more commands */

/* The mask has one bit a tag: 1 << tag. Each read gives the idle groups of the mask. */
void mfc_write_tag_mask(uint32_t mask);
uint32_t mfc_read_tag_mask(void);
uint32_t mfc_read_tag_status_all(void);
uint32_t mfc_read_tag_status_any(void);
uint32_t mfc_read_tag_status_immediate(void);

/* The same in two steps. */
#define MFC_TAG_UPDATE_IMMEDIATE 0
#define MFC_TAG_UPDATE_ANY 1
#define MFC_TAG_UPDATE_ALL 2
void mfc_write_tag_update(uint32_t condition);
#define mfc_write_tag_update_immediate() mfc_write_tag_update(MFC_TAG_UPDATE_IMMEDIATE)
#define mfc_write_tag_update_any() mfc_write_tag_update(MFC_TAG_UPDATE_ANY)
#define mfc_write_tag_update_all() mfc_write_tag_update(MFC_TAG_UPDATE_ALL)
uint32_t mfc_stat_tag_status(void); /* 1 if mfc_read_tag_status would not wait */
uint32_t mfc_read_tag_status(void);

/* Hands out the tags that MOC leaves alone, 0 to 27. */
#define MFC_TAG_INVALID 0xFFFFFFFFu
uint32_t mfc_tag_reserve(void);
uint32_t mfc_tag_release(uint32_t tag);

/* Reads and writes wait. The inbound mailbox holds four words, and the others one. */
uint32_t spu_read_in_mbox(void);
void spu_write_out_mbox(uint32_t word);
void spu_write_out_intr_mbox(uint32_t word);
uint32_t spu_stat_in_mbox(void);  /* words to read */
uint32_t spu_stat_out_mbox(void); /* room to write */
uint32_t spu_stat_out_intr_mbox(void);

/* ---- On the PPE, as in libspe2, but with the SPE's rank in place of a context. A get still fills
   the local store, at the SPE's own address lsa. Tags are 0 to 15, and 8 commands can wait. ---- */

int spe_mfcio_get(int rank, uint32_t lsa, const volatile void *ea, uint32_t size, uint32_t tag,
                  uint32_t tid, uint32_t rid);
int spe_mfcio_getf(int rank, uint32_t lsa, const volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);
int spe_mfcio_getb(int rank, uint32_t lsa, const volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);
int spe_mfcio_put(int rank, uint32_t lsa, volatile void *ea, uint32_t size, uint32_t tag,
                  uint32_t tid, uint32_t rid);
int spe_mfcio_putf(int rank, uint32_t lsa, volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);
int spe_mfcio_putb(int rank, uint32_t lsa, volatile void *ea, uint32_t size, uint32_t tag,
                   uint32_t tid, uint32_t rid);

#define SPE_TAG_ALL 1
#define SPE_TAG_ANY 2
#define SPE_TAG_IMMEDIATE 3
int spe_mfcio_tag_status_read(int rank, uint32_t mask, uint32_t behavior, uint32_t *idle);

/* The local store, mapped into the PPE's address space. Each access is slow. */
void *spe_ls_area_get(int rank);

/* Each gives the number of words that it moved. spe_out_mbox_read never waits. */
#define SPE_MBOX_ALL_BLOCKING 1
#define SPE_MBOX_ANY_BLOCKING 2
#define SPE_MBOX_ANY_NONBLOCKING 3
int spe_in_mbox_write(int rank, const uint32_t *words, int count, uint32_t behavior);
int spe_out_mbox_read(int rank, uint32_t *words, int count);
int spe_out_intr_mbox_read(int rank, uint32_t *words, int count, uint32_t behavior);
int spe_in_mbox_status(int rank);  /* room to write */
int spe_out_mbox_status(int rank); /* words to read */
int spe_out_intr_mbox_status(int rank);

#endif
