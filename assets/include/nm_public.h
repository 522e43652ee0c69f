/* NewMadeleine: types, error codes, sessions and data descriptions.
   Functions return NM_ESUCCESS or a negated NM_E code. */
#ifndef NM_PUBLIC_H
#define NM_PUBLIC_H

#include <stddef.h>
#include <stdint.h>

#define NM_ESUCCESS 0
#define NM_EAGAIN 4
#define NM_EINVAL 7
#define NM_EALREADY 10
#define NM_EINPROGRESS 12
#define NM_ECANCELED 14

typedef uint64_t nm_len_t;
typedef uint64_t nm_tag_t;
typedef int nm_prio_t; /* a larger one is more urgent */
typedef struct nm_gate_s *nm_gate_t;
typedef struct nm_session_s *nm_session_t;

#define NM_ANY_GATE ((nm_gate_t)0)
#define NM_GATE_NONE NM_ANY_GATE
#define NM_LEN_UNDEFINED ((nm_len_t)-1)
#define NM_TAG_MASK_FULL ((nm_tag_t)-1)
#define NM_TAG_MASK_NONE ((nm_tag_t)0)

/* Opens a session. Those with the same label speak to each other, and to no other. */
int nm_session_open(nm_session_t *session, const char *label);
/* Closes a session. */
int nm_session_close(nm_session_t session);

struct iovec {
  void *iov_base;
  size_t iov_len;
};

/* No driver reaches a GPU's memory, so data declared to be there is always copied. */
enum nm_memory_e { NM_MEMORY_HOST, NM_MEMORY_CUDA, NM_MEMORY_HIP };

/* Where a message's bytes are: `count` blocks, or the `count` entries of an iovec. */
struct nm_data_s {
  const void *base;
  nm_len_t block_len;
  int64_t stride;
  nm_len_t count;
  int is_iovec;
  enum nm_memory_e memory;
};

/* Describes `count` blocks that begin `stride` bytes apart. */
static inline void nm_data_strided_build(struct nm_data_s *data, const void *base,
                                         nm_len_t block_len, int64_t stride, nm_len_t count) {
  *data = (struct nm_data_s){base, block_len, stride, count, 0, NM_MEMORY_HOST};
}

/* Describes one block of memory. */
static inline void nm_data_contiguous_build(struct nm_data_s *data, const void *base, nm_len_t len) {
  nm_data_strided_build(data, base, len, 0, 1);
}

/* Describes no bytes at all. */
static inline void nm_data_null_build(struct nm_data_s *data) {
  nm_data_strided_build(data, NULL, 0, 0, 0);
}

/* Describes the blocks of an array of iovec. */
static inline void nm_data_iov_build(struct nm_data_s *data, const struct iovec *entries, int count) {
  *data = (struct nm_data_s){entries, 0, 0, count, 1, NM_MEMORY_HOST};
}

/* Says in which kind of memory the data lies. */
static inline void nm_data_set_memory(struct nm_data_s *data, enum nm_memory_e memory) {
  data->memory = memory;
}

/* How many bytes the description covers. */
nm_len_t nm_data_size(const struct nm_data_s *data);

#endif
