#include "cli/tables/totals.h"

#include <math.h>

#include "common/text.h"

typedef struct {
    const node *label; /* NULL for a row that cannot be a total. */
    const char *group; /* The "kitchen" of "kitchen Total", or NULL if the label is bare. */
    bool is_total;
} claim;

typedef struct {
    table *cells;
    claim *claims; /* For each row. */
    double *sums;  /* For each column. */
} auditor;

static bool is_label(const char *text) {
    return text_is_among(text, WORDS("total", "totals", "subtotal", "grand total"));
}

static claim read_claim(arena *memory, const node *row) {
    const node *const *cell = row->values;
    while (!*(*cell)->text) /* No row is blank. */
        cell++;
    if (!strcasestr((*cell)->text, "total"))
        return (claim){0};
    char *text = text_folded(memory, (*cell)->text);
    text[strcspn(text, ":")] = '\0';
    if (is_label(text))
        return (claim){.label = *cell};
    char *space = strrchr(text, ' ');
    if (space && is_label(space + 1))
        return (claim){*cell, .group = arena_text_part(memory, text, (size_t)(space - text))};
    space = strchr(text, ' ');
    bool leads = space && is_label(arena_text_part(memory, text, (size_t)(space - text)));
    return leads ? (claim){*cell, .group = space + 1} : (claim){0};
}

static bool read_figure(table *cells, const node *cell, double *out) {
    int64_t whole;
    if (cell && node_is_integer(cell, &whole)) {
        *out = (double)whole;
        return true;
    }
    return cell && node_is_decimal(table_number(cells, cell), out);
}

/* As far as its digits show. */
static bool shows(table *cells, const node *cell, double sum) {
    const char *mark = strpbrk(cell->text, ".,");
    double figure;
    if (table_may_mark_thousands(cell) &&
        fabs(sum) == 1000 * fabs((double)strtol(cell->text, NULL, 10)) + strtod(mark + 1, NULL))
        return true;
    return read_figure(cells, cell, &figure) &&
           fabs(figure - sum) < 0.99 * pow(10, mark ? -(double)strlen(mark + 1) : 0);
}

/* Under a column of words, a spreadsheet counts the rows. A bare label leaves no doubt once one
 * figure fits, and the others may be means. */
static bool fits(const auditor *self, size_t index, size_t rows_added) {
    const node *row = self->cells->rows.items[index];
    size_t figures = 0;
    size_t fitting = 0;
    for (uint32_t i = self->claims[index].label->column; i < self->cells->header->count; i++)
        if (table_cell(row, i)) {
            figures++;
            fitting += shows(self->cells, row->values[i],
                             isnan(self->sums[i]) ? (double)rows_added : self->sums[i]);
        }
    return self->claims[index].group ? fitting == figures && figures > 0
                                     : fitting > 0 || figures == 0;
}

static bool names_group(const node *row, const char *group) {
    arena memory = {0};
    bool found = false;
    for (size_t i = 0; !found && i < row->count; i++)
        found = text_equal(text_folded(&memory, row->values[i]->text), group);
    arena_free(&memory);
    return found;
}

static void add_row(auditor *self, const node *row) {
    double figure;
    for (uint32_t i = 0; i < self->cells->header->count; i++)
        if (read_figure(self->cells, table_cell(row, i), &figure))
            self->sums[i] = figure + (isnan(self->sums[i]) ? 0 : self->sums[i]);
}

/* Whether the row sums some run of the rows on one side of it. A group's rows each name it, or
 * leave its column empty. */
static bool sums_neighbours(auditor *self, size_t index, int step, size_t most) {
    claim total = self->claims[index];
    for (size_t i = 0; i < self->cells->header->count; i++)
        self->sums[i] = NAN;
    bool is_named = !total.group;
    size_t added = 0;
    for (size_t i = index + (size_t)step; i < self->cells->rows.count && added < most;
         i += (size_t)step) {
        const node *row = self->cells->rows.items[i];
        if (self->claims[i].is_total || (self->claims[i].label && !self->claims[i].group))
            continue;
        if (total.group && names_group(row, total.group))
            is_named = true;
        else if (total.group && table_cell(row, total.label->column - 1))
            return false;
        add_row(self, row);
        if (fits(self, index, ++added) && is_named)
            return true;
    }
    return false;
}

/* Near rows come first on both sides, so that each of many subtotals costs only its own group. */
static bool is_sum(auditor *self, size_t index) {
    for (size_t reach = 1; reach < 2 * self->cells->rows.count; reach *= 2)
        if (sums_neighbours(self, index, -1, reach) || sums_neighbours(self, index, 1, reach))
            return true;
    return false;
}

bool table_drop_totals(table *self, error *err) {
    size_t count = self->rows.count;
    auditor audit = {self, arena_new(&self->memory, count, sizeof(claim)),
                     arena_new(&self->memory, self->header->count, sizeof(double))};
    for (size_t i = 0; i < count; i++)
        audit.claims[i] = read_claim(&self->memory, self->rows.items[i]);
    /* Groups first, since a grand total must not add their sums in. */
    for (size_t i = 0; i < count; i++)
        audit.claims[i].is_total = audit.claims[i].group && is_sum(&audit, i);
    for (size_t i = 0; i < count; i++) {
        claim *each = &audit.claims[i];
        if (each->label && !each->group && !(each->is_total = is_sum(&audit, i)))
            return node_fail(each->label, err,
                             "this row may be a sum, though the others do not add up to it, or "
                             "something called \"%.80s\"; remove it, or rename it",
                             each->label->text);
    }
    self->rows.count = 0;
    for (size_t i = 0; i < count; i++)
        if (audit.claims[i].is_total)
            table_say_left_out(self->rows.items[i], "a total of other rows");
        else
            self->rows.items[self->rows.count++] = self->rows.items[i];
    return true;
}
