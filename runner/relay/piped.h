/* One copy of a user's program, which answers each line on its stdin with one on its stdout.
 * Faults are explained in words that follow "its program". SIGPIPE must be blocked. */
#pragma once

#include <sys/types.h>

#include "common/base/buffer.h"
#include "common/base/limits.h"

#define MAX_LINE_BYTES (32 * MIB)

typedef struct {
    pid_t pid;         /* 0 once it has been reaped. */
    int status;        /* Then, as waitpid gave it. */
    int input, output; /* Our ends of its pipes. -1 once closed. */
    buffer heard;      /* Its output that has not been taken, without any blanks in front. */
    size_t searched;   /* That much of it holds no newline. */
    bool has_crashed;  /* So its own last words may say more than ours. */
    double dismissed_seconds, checked_at;
} piped;

/* `words` ends in NULL. Call piped_end in any case. */
bool piped_start(piped *self, const char *const *words, error *err);
/* Kills it if it is still there. */
void piped_end(piped *self);

/* Gives it a while to load, and returns once it lies idle. */
void piped_await_start(const piped *self);

/* `line` ends in a newline. The reply replaces what `reply` held, and has none. */
bool piped_ask(piped *self, slice line, buffer *reply, error *err);

/* Ends its input. */
void piped_dismiss(piped *self);
/* Whether all is well with one that was dismissed. It has gone once `pid` is 0. A patience of 0 has
 * no limit. */
bool piped_check_leaving(piped *self, double patience_seconds, error *err);

/* The start of some output, fit to be put in an error. */
error piped_excerpt(slice output);
