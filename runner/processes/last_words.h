/* What a process said before it failed. SDKs begin their reports with "NAME failed at tick N:".
 * Each function reads the log from the offset `start`, where that process began to write. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "common/base/error.h"

/* Appends the line that gives the cause, if it wrote anything. */
void last_words_quote(const char *log, off_t start, error *how);

/* Copies the report, or else the end of the log, to stderr. */
void last_words_print(const char *log, off_t start);
/* For a program that buries the cause under pages of advice, as mpirun does. */
void last_words_print_at_length(const char *log, off_t start);

/* Whether a line holds the mark. If so, `line` is the first, from the mark on. */
bool last_words_find(const char *log, off_t start, const char *mark, error *line);
