#include "common/base/csv_writer.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>

static buffer *next_cell(csv_writer *self) {
    if (self->is_within_row)
        buffer_add_text(&self->text, ",");
    self->is_within_row = true;
    return &self->text;
}

void csv_writer_add_text(csv_writer *self, const char *text) {
    buffer *out = next_cell(self);
    buffer cell = {0};
    char first = text[strspn(text, " ")]; /* Some spreadsheets trim a cell before they read it. */
    buffer_format(&cell, "%s%s", first && strchr("=+-@\t\r", first) ? "'" : "", text);
    /* Others part cells at semicolons or tabs. */
    if (strpbrk(text, ",;\"\t\r\n")) {
        size_t size = csv_write(NULL, 0, cell.items, cell.count);
        csv_write(buffer_claim(out, size), size, cell.items, cell.count);
    } else {
        buffer_add(out, cell.items, cell.count);
    }
    vec_free(&cell);
}

void csv_writer_add_number(csv_writer *self, double value) {
    buffer *out = next_cell(self);
    if (!isnan(value))
        buffer_format(out, "%.15g", value);
}

void csv_writer_add_count(csv_writer *self, uint64_t value) {
    buffer_format(next_cell(self), "%" PRIu64, value);
}

void csv_writer_add_digits(csv_writer *self, const char *digits) {
    buffer_add_text(next_cell(self), digits);
}

void csv_writer_end_row(csv_writer *self) {
    buffer_add_text(&self->text, "\n");
    self->is_within_row = false;
}
