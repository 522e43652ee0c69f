#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <imoc.h>
#include <spu_mfcio.h>

#define WORLD MOC_COMM_WORLD
#define START MOC_Init(&argc, &argv); MOC_Comm_rank(WORLD, &me); MOC_Comm_size(WORLD, &n)

static unsigned char a[40000] __attribute__((aligned(128)));
static unsigned char b[40000] __attribute__((aligned(128)));
static int me, n;
static MOC_Status status;

/* Every rank must call it. */
static inline uint64_t there(int rank) {
  uint64_t ea = IMOC_ea(a);
  MOC_Bcast(&ea, 8, MOC_BYTE, rank, WORLD);
  return ea;
}

static inline void await(int tag) {
  mfc_write_tag_mask(1u << tag);
  mfc_read_tag_status_all();
}
