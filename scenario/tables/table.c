#include "scenario/tables/table.h"

#include <csv.h>
#include <ctype.h>
#include <strings.h>

#include "common/base/limits.h"
#include "common/base/lines.h"
#include "common/base/names.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "scenario/tables/totals.h"

#define MAX_TABLE_BYTES (256 * MIB)
enum { MAX_CELLS = 10000000, MAX_COLUMNS = 1000, ROWS_SAMPLED = 100 };

typedef struct {
    table *out;
    const char *path;
    node *row; /* The one being read, or NULL. */
    uint32_t line, first_line;
    size_t cells;
} parser;

static bool read_lines(const char *path, arena *memory, text_list *out, error *err) {
    line_reader *lines = lines_open(path, err);
    size_t bytes = 0;
    for (char *line; lines && bytes <= MAX_TABLE_BYTES && out->count <= MAX_CELLS &&
                     (line = lines_next(lines));) {
        bytes += strlen(line) + 1;
        vec_push(out, arena_text(memory, line));
    }
    return lines && lines_close(lines, err) &&
           ((bytes <= MAX_TABLE_BYTES && out->count <= MAX_CELLS) ||
            fail(err, "%s: a table has at most %zu MiB and %d cells; split it", path,
                 MAX_TABLE_BYTES / MIB, MAX_CELLS));
}

static size_t count_unquoted(const char *line, char letter) {
    size_t count = 0;
    for (bool quoted = false; *line; line++) {
        quoted ^= *line == '"';
        count += !quoted && *line == letter;
    }
    return count;
}

/* The one that parts the most lines into equally many cells, and then into the most cells. */
static char guess_separator(const text_list *lines) {
    char best = ',';
    size_t best_score = 0;
    for (const char *each = "\t;,|"; *each; each++) {
        size_t lines_with[MAX_COLUMNS + 1] = {0};
        for (size_t i = 0, sampled = 0; i < lines->count && sampled < ROWS_SAMPLED; i++) {
            size_t count = count_unquoted(lines->items[i], *each);
            count = MIN(count, MAX_COLUMNS);
            sampled += *lines->items[i] != '\0';
            size_t score = count ? ++lines_with[count] * MAX_COLUMNS + count : 0;
            if (score > best_score) {
                best_score = score;
                best = *each;
            }
        }
    }
    return best;
}

/* Line breaks, tabs and no-break spaces within a cell read as spaces. */
static const char *tidied(arena *memory, const char *text, size_t length) {
    char *tidy = arena_take(memory, length + 1);
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_unbroken = text[i] == '\xc2' && i + 1 < length && text[i + 1] == '\xa0';
        i += is_unbroken;
        if (!is_unbroken && !strchr(" \t\n", text[i]))
            tidy[count++] = text[i];
        else if (count > 0 && tidy[count - 1] != ' ')
            tidy[count++] = ' ';
    }
    tidy[count - (count > 0 && tidy[count - 1] == ' ')] = '\0';
    return text_composed(memory, tidy);
}

static void add_cell(void *text, size_t length, void *context) {
    parser *self = context;
    arena *memory = &self->out->memory;
    if (++self->cells > MAX_CELLS)
        return;
    node cell = {.text = "", .file = self->path, .line = self->first_line, .column = 1};
    if (!self->row) {
        self->row = arena_copy(memory, &cell, sizeof cell);
        self->row->kind = NODE_LIST;
    }
    cell.text = tidied(memory, text, length);
    cell.column = (uint32_t)self->row->count + 1;
    arena_append(memory, self->row->values, self->row->count,
                 arena_copy(memory, &cell, sizeof cell));
}

static size_t filled_cells(const node *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += *row->values[i]->text != '\0';
    return count;
}

/* Empty, or only a line such as Markdown draws under a header, or around a block. */
static bool is_blank(const node *row) {
    if (strncmp(row->values[0]->text, "```", strlen("```")) == 0)
        return true;
    for (size_t i = 0; i < row->count; i++)
        if (row->values[i]->text[strspn(row->values[i]->text, "-:=")] != '\0')
            return false;
    return true;
}

static void end_row(int ending, void *context) {
    (void)ending;
    parser *self = context;
    if (self->row && !is_blank(self->row))
        vec_push(&self->out->rows, self->row);
    self->row = NULL;
    self->first_line = self->line + 1;
}

static bool parse_rows(table *self, const char *path, const text_list *lines, error *err) {
    bool names_separator = lines->count > 0 && strlen(lines->items[0]) == strlen("sep=,") &&
                           strncasecmp(lines->items[0], "sep=", strlen("sep=")) == 0;
    self->separator = (char)(names_separator ? lines->items[0][4] : guess_separator(lines));
    struct csv_parser cutter;
    csv_init(&cutter, CSV_REPALL_NL | CSV_STRICT_FINI | CSV_STRICT);
    csv_set_delim(&cutter, (unsigned char)self->separator);
    parser state = {self, path, .first_line = 1U + names_separator};
    bool sound = true;
    for (state.line = state.first_line; sound && state.line <= lines->count; state.line++) {
        const char *line = lines->items[state.line - 1];
        sound = csv_parse(&cutter, line, strlen(line), add_cell, end_row, &state) == strlen(line) &&
                csv_parse(&cutter, "\n", 1, add_cell, end_row, &state) == 1;
    }
    sound = sound && csv_fini(&cutter, add_cell, end_row, &state) == 0;
    csv_free(&cutter);
    if (!sound)
        return fail(err,
                    "%s:%u: a quotation mark in this row has no partner; put the whole cell in "
                    "quotes, and double any within it",
                    path, state.first_line);
    return state.cells <= MAX_CELLS ||
           fail(err, "%s: a table has at most %d cells; split it", path, MAX_CELLS);
}

/* In the row's first `cells`. */
static size_t count_landmarks(table *self, const node *row, size_t cells,
                              const char *const *landmarks) {
    size_t count = 0;
    for (size_t i = 0; landmarks && i < MIN(cells, row->count); i++)
        count += text_is_among(text_folded(&self->memory, row->values[i]->text), landmarks);
    return count;
}

/* An empty line below it, and none below the next row. */
static bool stands_apart(const table *self, size_t index) {
    const node *const *rows = self->rows.items + index;
    return index + 2 < self->rows.count && rows[1]->line > rows[0]->line + 1 &&
           rows[2]->line == rows[1]->line + 1;
}

static bool holds_figure(const node *row) {
    for (size_t i = 0; i < row->count; i++)
        if (isdigit((unsigned char)*row->values[i]->text))
            return true;
    return false;
}

/* A header is at least as full as the usual row, unless it holds a landmark. A title can be as
 * full, but then it holds a date and stands apart, or the row below it starts with a landmark or
 * holds two. */
static size_t find_header(table *self, const char *const *landmarks) {
    size_t sampled = MIN(self->rows.count, ROWS_SAMPLED);
    uint32_t fills[ROWS_SAMPLED];
    for (size_t i = 0; i < sampled; i++)
        fills[i] = (uint32_t)filled_cells(self->rows.items[i]);
    memory_sort(fills, sampled, sizeof *fills, compare_ids);
    size_t usual = fills[sampled / 2];
    for (size_t i = 0; i + 1 < sampled; i++) {
        const node *row = self->rows.items[i];
        const node *next = self->rows.items[i + 1];
        size_t filled = filled_cells(row);
        if (2 * filled > usual && count_landmarks(self, row, row->count, landmarks) > 0)
            return i;
        bool is_full = filled + !*row->values[0]->text >= usual && filled >= MIN(usual, 2);
        bool is_title = (holds_figure(row) && stands_apart(self, i)) ||
                        count_landmarks(self, next, 1, landmarks) > 0 ||
                        count_landmarks(self, next, next->count, landmarks) > 1;
        if (is_full && !is_title)
            return i;
    }
    return sampled - 1;
}

static node *named_columns(table *self, const char *columns) {
    node *header = arena_new(&self->memory, 1, sizeof *header);
    *header = (node){NODE_LIST, .text = "", .file = "--columns"};
    for (char *rest = arena_text(&self->memory, columns); rest;) {
        const char *name = strsep(&rest, ",");
        node cell = {.text = tidied(&self->memory, name, strlen(name)), .file = header->file};
        arena_append(&self->memory, header->values, header->count,
                     arena_copy(&self->memory, &cell, sizeof cell));
    }
    return header;
}

static bool fold_header(table *self, node *header, error *err) {
    if (header->count > MAX_COLUMNS)
        return node_fail(header, err, "a table has at most %d columns; remove some", MAX_COLUMNS);
    names seen = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < header->count; i++) {
        node *name = (node *)header->values[i];
        name->text = text_folded(&self->memory, name->text);
        if (*name->text && names_find(&seen, name->text) != NONE)
            sound = node_fail(name, err, "two columns are named \"%.80s\"; rename one", name->text);
        names_add(&seen, name->text);
    }
    names_free(&seen);
    self->header = header;
    return sound;
}

/* Only a first column may go without a name, as the row numbers of a data frame do. */
static bool check_row(const table *self, const node *row, error *err) {
    for (size_t i = 1; i < row->count; i++)
        if (*row->values[i]->text && (i >= self->header->count || !*self->header->values[i]->text))
            return node_fail(row->values[i], err,
                             "\"%.80s\" is in a column without a name; name the column, or put "
                             "quotes around a cell that holds \"%c\"",
                             row->values[i]->text, self->separator);
    return true;
}

const node *table_first_cell(const node *row) {
    const node *const *cell = row->values;
    while (!*(*cell)->text)
        cell++;
    return *cell;
}

void table_tell_of_row(const node *row, const char *what) {
    const node *cell = table_first_cell(row);
    error note;
    node_explain(cell, &note, "the row \"%.80s\" %s", cell->text, what);
    print_line(stderr, "%s", note.message);
}

static bool take_header(table *self, const char *path, table_shape shape, error *err) {
    if (self->rows.count == 0)
        return fail(err, "%s is empty; give a table with a header and some rows", path);
    uint32_t first = shape.columns ? 0 : (uint32_t)find_header(self, shape.landmarks) + 1;
    node *header =
        shape.columns ? named_columns(self, shape.columns) : (node *)self->rows.items[first - 1];
    for (size_t i = 0; i + 1 < first; i++)
        table_tell_of_row(self->rows.items[i], "is left out, as a title above the header");
    self->rows.count -= first;
    memmove((void *)self->rows.items, (const void *)(self->rows.items + first),
            self->rows.count * sizeof *self->rows.items);
    self->is_header_guessed =
        !shape.columns && count_landmarks(self, header, header->count, shape.landmarks) == 0;
    if (!fold_header(self, header, err))
        return false;
    vec_each (row, &self->rows)
        if (!check_row(self, *row, err))
            return false;
    return true;
}

bool table_read(table *self, const char *path, table_shape shape, error *err) {
    arena text = {0};
    text_list lines = {0};
    bool read = read_lines(path, &text, &lines, err) && parse_rows(self, path, &lines, err) &&
                take_header(self, path, shape, err) && table_drop_totals(self, err);
    vec_free(&lines);
    arena_free(&text);
    return read;
}

void table_free(table *self) {
    vec_free(&self->rows);
    arena_free(&self->memory);
}

uint32_t table_column(const table *self, const char *const *wanted) {
    for (; *wanted; wanted++)
        for (uint32_t column = 0; column < self->header->count; column++)
            if (text_equal(self->header->values[column]->text, *wanted))
                return column;
    return NONE;
}

const node *table_cell(const node *row, uint32_t column) {
    return column < row->count && *row->values[column]->text ? row->values[column] : NULL;
}

const node *table_number(table *self, const node *cell) {
    const char *comma = cell ? strchr(cell->text, ',') : NULL;
    if (!comma || (self->separator != ';' && strlen(comma) == strlen(",000") && *cell->text != '0'))
        return cell;
    node number = *cell;
    char *text = arena_text(&self->memory, cell->text);
    text[comma - cell->text] = '.';
    number.text = text;
    return node_is_decimal(&number, &(double){0})
               ? arena_copy(&self->memory, &number, sizeof number)
               : cell;
}

bool table_may_mark_thousands(const node *cell) {
    const char *text = cell ? cell->text + (*cell->text == '-') : "";
    size_t digits = strspn(text, "0123456789");
    return digits >= 1 && digits <= 3 && *text != '0' && strlen(text + digits) == strlen(".000") &&
           strchr(".,", text[digits]);
}
