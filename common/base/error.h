/* Functions that can fail return false or NULL and explain why here. Only commands print. */
#pragma once

#include <stdarg.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char message[1024];
} error;

PRINTF_LIKE(2) void error_set(error *err, const char *format, ...);

/* For a function that takes a format of its own. */
void error_set_list(error *err, const char *format, va_list arguments);

/* Puts context in front of the message. */
PRINTF_LIKE(2) void error_prefix(error *err, const char *format, ...);

PRINTF_LIKE(2) void error_append(error *err, const char *format, ...);

/* `return fail(err, ...)` explains and returns false. */
#define fail(err, ...) (error_set(err, __VA_ARGS__), false)

/* How a whole piece of work came out. These are the exit statuses of the command. */
typedef enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_BAD_INPUT = 2 } exit_status;
