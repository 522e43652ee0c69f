#define GORY
#include "RCCE.h"
#define UP RCCE_FLAG_SET
#define DOWN RCCE_FLAG_UNSET

RCCE_FLAG full, empty;
t_vcharp box; /* in core 1's MPB */

void give(char *note) { /* core 0 */
  RCCE_put(box, (t_vcharp)note, 32, 1);
  RCCE_flag_write(&full, UP, 1);
  RCCE_wait_until(empty, UP);
  RCCE_flag_write(&empty, DOWN, 0);
}

void take(char *note) { /* core 1 */
  RCCE_wait_until(full, UP);
  RCCE_get((t_vcharp)note, box, 32, 1);
  RCCE_flag_write(&full, DOWN, 1);
  RCCE_flag_write(&empty, UP, 0);
}

char notes[2][32] = {"First", "Second"};
char got[32];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  RCCE_flag_alloc(&full);
  RCCE_flag_alloc(&empty);
  box = RCCE_malloc(32);

  for (int i = 0; i < 2; i++) {
    if (RCCE_ue() == 0) {
      give(notes[i]);
    } else {
      take(got);
      puts(got);
    }
  }

  RCCE_finalize();
  return 0;
}
