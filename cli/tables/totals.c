#include "cli/tables/totals.h"

#include <strings.h>

#include "common/text.h"

static bool is_label(const char *text) {
    size_t length = strcspn(text, ":");
    const char *const *labels = WORDS("total", "totals", "subtotal", "grand total");
    for (; *labels; labels++)
        if (length == strlen(*labels) && strncasecmp(text, *labels, length) == 0)
            return true;
    return false;
}

/* As spreadsheets name the sum of a group. */
static bool ends_with_label(const char *text) {
    const char *space = strrchr(text, ' ');
    return space && is_label(space + 1);
}

static bool has_only_figures(const node *row, size_t from) {
    for (size_t i = from; i < row->count; i++)
        if (!strchr("0123456789-.", *row->values[i]->text))
            return false;
    return true;
}

bool table_drop_totals(table *self, error *err) {
    size_t kept = 0;
    vec_each (row, &self->rows) {
        size_t first = 0;
        while (!*(*row)->values[first]->text) /* No row is blank. */
            first++;
        const node *cell = (*row)->values[first];
        bool is_labelled = is_label(cell->text);
        if ((is_labelled || ends_with_label(cell->text)) && has_only_figures(*row, first + 1))
            continue;
        if (is_labelled)
            return node_fail(cell, err,
                             "this row may be a sum, or something called \"%.80s\"; remove it, or "
                             "rename it",
                             cell->text);
        self->rows.items[kept++] = *row;
    }
    self->rows.count = kept;
    return true;
}
