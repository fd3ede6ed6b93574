#include "scenario/tables/totals.h"

#include <math.h>
#include <strings.h>

#include "common/base/text.h"

/* What a row's label claims it to be. */
typedef struct {
    const node *label; /* NULL for a row that cannot be a total. */
    const char *group; /* The "kitchen" of "kitchen Total", or NULL if the label is bare. */
    bool is_total;
} claim;

/* A column's figures, over some rows. */
typedef struct {
    double sum;
    uint32_t figures, words, blanks;
} tally;

/* The runs of rows that a total may add up. Each ends at the row in hand. */
enum { WHOLE_TABLE, SINCE_ANY_TOTAL, SINCE_OUTER_TOTAL, FIRST_COLUMNS_GROUP, NAMED_GROUP, SPANS };

typedef struct {
    table *cells;
    claim *claims;       /* For each row. */
    tally *spans[SPANS]; /* Each has one for each column. */
} auditor;

static bool is_label(const char *text) {
    return text_is_among(
        text, WORDS("total", "totals", "subtotal", "sub total", "sub-total", "grand total", "sum"));
}

static claim read_label(arena *memory, const node *cell) {
    if (!strcasestr(cell->text, "total") && !strcasestr(cell->text, "sum"))
        return (claim){0};
    char *text = text_folded(memory, cell->text);
    text[strcspn(text, ":")] = '\0';
    if (is_label(text))
        return (claim){.label = cell};
    char *space = strrchr(text, ' ');
    if (space && is_label(space + 1))
        return (claim){cell, .group = arena_text_part(memory, text, (size_t)(space - text))};
    space = strchr(text, ' ');
    bool leads = space && is_label(arena_text_part(memory, text, (size_t)(space - text)));
    return leads ? (claim){cell, .group = space + 1} : (claim){0};
}

static bool read_figure(table *cells, const node *cell, double *out) {
    int64_t whole;
    if (cell && node_is_integer(cell, &whole)) {
        *out = (double)whole;
        return true;
    }
    return cell && node_is_decimal(table_number(cells, cell), out);
}

/* Whether the cell is this value, as far as its digits show. */
static bool shows(table *cells, const node *cell, double value) {
    const char *mark = strpbrk(cell->text, ".,");
    double figure;
    if (table_may_mark_thousands(cell) &&
        fabs(value) == 1000 * fabs((double)strtol(cell->text, NULL, 10)) + strtod(mark + 1, NULL))
        return true;
    double last_digit = pow(10, mark ? -(double)strlen(mark + 1) : 0);
    return read_figure(cells, cell, &figure) &&
           fabs(figure - value) < 0.99 * last_digit + 1e-12 * fabs(value);
}

/* Some figure must be a sum, and the others may be means. Under a column of words a spreadsheet
 * counts the rows, and an empty count stands for one. */
static bool adds_up(const auditor *self, const node *row, const node *label, const tally *span) {
    bool has_sum = false;
    for (uint32_t i = label->column; i < self->cells->header->count; i++) {
        const node *cell = table_cell(row, i);
        if (!cell || !strchr("0123456789-.", *cell->text))
            continue;
        tally column = span[i];
        bool is_sum = column.figures > 0 ? shows(self->cells, cell, column.sum) ||
                                               shows(self->cells, cell, column.sum + column.blanks)
                                         : shows(self->cells, cell, column.words + column.blanks);
        if (!is_sum && !(column.figures && shows(self->cells, cell, column.sum / column.figures)))
            return false;
        has_sum |= is_sum;
    }
    return has_sum;
}

static void add_row(const auditor *self, const node *row, tally *span) {
    for (uint32_t i = 0; i < self->cells->header->count; i++) {
        double figure = 0;
        bool is_figure = read_figure(self->cells, table_cell(row, i), &figure);
        span[i].sum += figure;
        span[i].figures += is_figure;
        span[i].words += !is_figure && table_cell(row, i);
        span[i].blanks += !table_cell(row, i);
    }
}

static void clear(const auditor *self, int span) {
    memset(self->spans[span], 0, self->cells->header->count * sizeof(tally));
}

static size_t row_count(const tally *span) {
    return (size_t)span->figures + span->words + span->blanks;
}

static bool names_group(const node *row, const char *group) {
    for (size_t i = 0; i < row->count; i++)
        if (strcasecmp(row->values[i]->text, group) == 0)
            return true;
    return false;
}

/* "Toothpaste Total" may well have the count of the one row beside it, and is then no total. */
static bool is_total(const auditor *self, size_t index, const node *neighbour) {
    claim row = self->claims[index];
    bool may_sum_one = !row.group || (neighbour && names_group(neighbour, row.group));
    for (int span = 0; span < NAMED_GROUP; span++)
        if (row_count(self->spans[span]) > !may_sum_one &&
            adds_up(self, self->cells->rows.items[index], row.label, self->spans[span]))
            return true;
    return false;
}

/* Finds the totals that stand below their rows, or going upwards, above them. */
static void find_totals(auditor *self, bool upwards) {
    const node *previous = NULL;
    const char *group = "";
    for (int span = 0; span < SPANS; span++)
        clear(self, span);
    for (size_t i = 0; i < self->cells->rows.count; i++) {
        size_t index = upwards ? self->cells->rows.count - 1 - i : i;
        const node *row = self->cells->rows.items[index];
        claim *each = &self->claims[index];
        if (each->label && (each->is_total || is_total(self, index, previous))) {
            each->is_total = true;
            clear(self, SINCE_ANY_TOTAL);
            if (each->label->column == 1)
                clear(self, SINCE_OUTER_TOTAL);
            continue;
        }
        if (table_cell(row, 0) && !text_equal(row->values[0]->text, group)) {
            group = row->values[0]->text;
            clear(self, FIRST_COLUMNS_GROUP);
        }
        for (int span = 0; span < NAMED_GROUP; span++)
            add_row(self, row, self->spans[span]);
        previous = row;
    }
}

/* For a table that is not sorted by the group. */
static bool sums_named_rows(auditor *self, size_t index) {
    clear(self, NAMED_GROUP);
    vec_each (row, &self->cells->rows)
        if (names_group(*row, self->claims[index].group))
            add_row(self, *row, self->spans[NAMED_GROUP]);
    return row_count(self->spans[NAMED_GROUP]) > 0 &&
           adds_up(self, self->cells->rows.items[index], self->claims[index].label,
                   self->spans[NAMED_GROUP]);
}

/* Of a row that begins with a bare label, and is no sum. Without figures there is no telling. */
static bool judge_doubtful(const node *row, claim *doubtful, error *err) {
    size_t figures = 0;
    size_t words = 0;
    for (size_t i = doubtful->label->column; i < row->count; i++)
        if (*row->values[i]->text)
            ++*(strchr("0123456789-.", *row->values[i]->text) ? &figures : &words);
    doubtful->is_total = figures + words == 0;
    if (figures > 0)
        table_tell_of_row(row, "is kept, as the other rows do not add up to it");
    return figures > 0 || words == 0 ||
           node_fail(
               doubtful->label, err,
               "this row may be a sum, or something called \"%.80s\"; remove it, or rename it",
               doubtful->label->text);
}

bool table_drop_totals(table *self, error *err) {
    enum { MOST_UNSORTED_TOTALS = 1000 };
    size_t count = self->rows.count;
    auditor audit = {self, .claims = arena_new(&self->memory, count, sizeof(claim))};
    size_t claim_count = 0;
    for (size_t i = 0; i < count; i++) {
        const node *row = self->rows.items[i];
        for (size_t k = 0; !audit.claims[i].label && k < row->count; k++)
            audit.claims[i] = read_label(&self->memory, row->values[k]);
        claim_count += audit.claims[i].label != NULL;
    }
    if (claim_count == 0)
        return true;
    for (int span = 0; span < SPANS; span++)
        audit.spans[span] = arena_new(&self->memory, self->header->count, sizeof(tally));
    for (size_t i = 0; i < count && claim_count <= MOST_UNSORTED_TOTALS; i++)
        audit.claims[i].is_total = audit.claims[i].group && sums_named_rows(&audit, i);
    find_totals(&audit, false);
    find_totals(&audit, true);
    self->rows.count = 0;
    for (size_t i = 0; i < count; i++) {
        const node *row = self->rows.items[i];
        claim *each = &audit.claims[i];
        if (!each->is_total && !each->group && each->label == table_first_cell(row) &&
            !text_equal(text_folded(&self->memory, each->label->text), "sum") &&
            !judge_doubtful(row, each, err))
            return false;
        if (each->is_total)
            table_tell_of_row(row, "is left out, as a total of other rows");
        else
            self->rows.items[self->rows.count++] = row;
    }
    return true;
}
