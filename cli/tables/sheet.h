/* Writes CSV that is safe to open in a spreadsheet. All zeroes is an empty sheet. */
#pragma once

#include "common/buffer.h"

typedef struct {
    buffer text; /* The caller may write it out and empty it between rows, and frees it. */
    bool is_within_row;
} sheet;

/* Text that a spreadsheet would take for a formula gets an apostrophe in front. */
void sheet_add_text(sheet *self, const char *text);

/* NAN leaves the cell empty. */
void sheet_add_number(sheet *self, double value);
void sheet_add_count(sheet *self, uint64_t value);

/* For text that is known to spell a number. */
void sheet_add_digits(sheet *self, const char *digits);

void sheet_end_row(sheet *self);
