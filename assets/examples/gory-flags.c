#define GORY
#include "RCCE.h"

char note[32] = "Left in your buffer";
char in[32];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  RCCE_FLAG full;
  RCCE_flag_alloc(&full);
  t_vcharp box = RCCE_malloc(32);

  if (RCCE_ue() == 0) {
    RCCE_put(box, (t_vcharp)note,
             32, 1);
    RCCE_flag_write(&full,
                    RCCE_FLAG_SET, 1);
  } else if (RCCE_ue() == 1) {
    RCCE_wait_until(full,
                    RCCE_FLAG_SET);
    RCCE_get((t_vcharp)in, box, 32, 1);
    puts(in);
  }

  RCCE_finalize();
  return 0;
}
