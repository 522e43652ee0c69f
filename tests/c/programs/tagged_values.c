#include <stdarg.h>
#include <stdio.h>

typedef struct value {
    enum { NOTHING, NUMBER = 4, TEXT, LIST } kind;
    union { double number; const char *text; struct { int count; const struct value *items; }; };
} value;
#define LIST_OF(...) {LIST, .count = sizeof((value[]){__VA_ARGS__}) / sizeof(value), .items = (value[]){__VA_ARGS__}}

static char out[48];
static size_t length;

__attribute__((format(printf, 1, 2))) static void emit(const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    if (length + vsnprintf(NULL, 0, format, arguments) < sizeof out) length += vsprintf(out + length, format, again);
    va_end(again);
    va_end(arguments);
}

static void write_json(value v) {
    switch (v.kind) {
    default: emit("null"); return;
    case NUMBER: emit("%g", v.number); return;
    case TEXT: emit("\"%s\"", v.text); return;
    case LIST:
        for (int i = 0; i < v.count; i++) emit("%c", ",["[!i]), write_json(v.items[i]);
        emit("]");
    }
}

int main(void) {
    write_json((value)LIST_OF({NUMBER, {1e-7}}, LIST_OF({TEXT, .text = "in"}, {NOTHING}), {NUMBER, .number = 250000}));
    printf("%s %zu\n", out, sizeof(value));
}
