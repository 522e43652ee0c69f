#include <assert.h>
#include <stdio.h>

#define OPERATIONS(X) X(PUSH) X(DUP) X(OVER) X(SWAP) X(ADD) X(BELOW) X(JUMP_IF) X(PRINT) X(HALT)
#define AS_CONSTANT(name) OP_##name,
#define AS_TEXT(name) [OP_##name] = #name,
typedef enum { OPERATIONS(AS_CONSTANT) OP_COUNT } operation;
static const char *const names[] = {OPERATIONS(AS_TEXT)};

int main(void) {
    const struct { operation op : 8; int argument : 24; } code[] = {
        {OP_PUSH}, {OP_PUSH, 1}, {OP_PRINT}, {OP_SWAP}, {OP_OVER}, {OP_ADD}, {OP_DUP}, {OP_BELOW, 500}, {OP_JUMP_IF, -7}, {OP_HALT},
    };
    long stack[8], *top = stack, held;
    int uses[OP_COUNT] = {};
    for (int pc = 0; code[pc].op != OP_HALT; pc++) {
        uses[code[pc].op]++;
        switch (code[pc].op) {
        case OP_PUSH: *++top = code[pc].argument; break;
        case OP_DUP:
        case OP_OVER: top[1] = top[OP_DUP - (int)code[pc].op], top++; break;
        case OP_SWAP: held = *top, *top = top[-1], top[-1] = held; continue;
        case OP_ADD: top--, *top += top[1]; break;
        case OP_BELOW: *top = *top < code[pc].argument; break;
        case OP_JUMP_IF: if (*top--) pc += code[pc].argument; break;
        case OP_PRINT: printf("%ld ", *top); break;
        default: assert(!"an operation");
        }
    }
    for (operation op = OP_PUSH; op < OP_COUNT; op++) printf("\n%-8s%3d", names[op], uses[op]);
}
