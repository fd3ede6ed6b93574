/* A text file of any length, a line at a time. It may be gzipped, in UTF-8 or in UTF-16 with its
 * mark, and have any line ending. */
#pragma once

#include "common/base/buffer.h"

typedef struct line_reader line_reader;

/* Borrows the path. */
line_reader *lines_open(const char *path, error *err);

/* The next line as valid UTF-8, without its ending. The caller may change it, until the next call.
 * NULL at the end, and after a fault. */
char *lines_next(line_reader *self);

/* Of the line last read, from 1. */
size_t lines_number(const line_reader *self);

/* How much of the file has been read, from 0 to 1. Always 0 for a pipe. */
double lines_progress(const line_reader *self);

/* False if reading stopped at a fault, which `err` then explains. */
bool lines_close(line_reader *self, error *err);
