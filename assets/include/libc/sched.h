#pragma once

int sched_yield(void);

/* Not supported: a run stops if it reaches one of these. */
int sched_getcpu(void);
