#include <string.h>
#include "iRCCE.h"

char news[2048];

int RCCE_APP(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();

  if (me == 0) strcpy(news, "Lunch!");
  RCCE_bcast(news, sizeof news, 0,
             RCCE_COMM_WORLD);

  printf("Core %d: %s\n", me, news);
  RCCE_finalize();
  return 0;
}
