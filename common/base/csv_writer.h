/* Writes CSV that is safe to open in a spreadsheet. All zeroes is an empty csv writer. */
#pragma once

#include "common/base/buffer.h"

typedef struct {
    buffer text; /* The caller may write it out and empty it between rows, and frees it. */
    bool is_within_row;
} csv_writer;

/* Text that a spreadsheet would take for a formula gets an apostrophe in front. */
void csv_writer_add_text(csv_writer *self, const char *text);

/* NAN leaves the cell empty. */
void csv_writer_add_number(csv_writer *self, double value);
void csv_writer_add_count(csv_writer *self, uint64_t value);

/* For text that is known to spell a number. */
void csv_writer_add_digits(csv_writer *self, const char *digits);

void csv_writer_end_row(csv_writer *self);
