#pragma once
typedef void *va_list;
#define va_start(list, last) ((void)((list) = __builtin_va_arguments))
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)(list))
