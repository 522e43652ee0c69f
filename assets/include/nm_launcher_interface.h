/* NewMadeleine: joining and leaving a job, and finding the other nodes. */
#ifndef NM_LAUNCHER_INTERFACE_H
#define NM_LAUNCHER_INTERFACE_H

#include <nm_public.h>

/* Call it first, on every node. */
int nm_launcher_init(int *argc, char **argv);
/* Serves the other nodes until every one has got here. */
int nm_launcher_exit(void);

/* This node's number, counted from 0. */
int nm_launcher_get_rank(int *rank);
/* How many nodes there are. */
int nm_launcher_get_size(int *size);
/* The gate that leads to the node with this rank. */
int nm_launcher_get_gate(int rank, nm_gate_t *gate);
/* The rank of the node behind this gate. */
int nm_launcher_get_dest(nm_gate_t gate, int *rank);

#endif
