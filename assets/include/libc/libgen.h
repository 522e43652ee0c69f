#pragma once

/* Not supported: a run stops if it reaches one of these. */
char *basename(char *);
char *dirname(char *);
