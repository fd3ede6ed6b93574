/* What a process said before it failed. SDKs begin their reports with "NAME failed at tick N:". */
#pragma once

#include <stdbool.h>

#include "common/error.h"

/* Appends the report's first line, or else the log's last, if there is any. */
void last_words_quote(const char *log, error *how);

/* Copies the report, or else the end of the log, to stderr. Returns whether there was a report. */
bool last_words_print(const char *log);
/* For a program that buries the cause under pages of advice, as mpirun does. */
void last_words_print_at_length(const char *log);
