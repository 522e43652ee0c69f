/* NewMadeleine: joining and leaving a job, and finding the other nodes. */
#ifndef NM_LAUNCHER_INTERFACE_H
#define NM_LAUNCHER_INTERFACE_H

#include <nm_public.h>

int nm_launcher_init(int *argc, char **argv);
/* Serves the other nodes until every one has got here. */
int nm_launcher_exit(void);

int nm_launcher_get_rank(int *rank);
int nm_launcher_get_size(int *size);
int nm_launcher_get_gate(int rank, nm_gate_t *gate);
int nm_launcher_get_dest(nm_gate_t gate, int *rank);

#endif
