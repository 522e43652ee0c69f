#pragma once

typedef long jmp_buf[25];

/* Not supported: a run stops if it reaches one of these. */
int setjmp(jmp_buf);
void longjmp(jmp_buf, int);
