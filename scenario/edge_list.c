/* A list of ties with one on each line, as a spreadsheet or networkx writes it. */
#include <csv.h>
#include <stdlib.h>

#include "scenario/reader.h"

typedef struct {
    reader *sections;
    network_spec *out;
    uint32_t *number_of; /* By agent: its place among the members, from 1. */
    node at;             /* The line at hand, for errors. */
    char separator;
    text_list cells;
    size_t columns[2], width;
    bool has_begun;
    /* A name is kept as its member's number, and a number as it is written. */
    id_list ends;
    VEC(bool) is_named;
    bool has_zero;
    node highest_at;
    uint32_t highest;
} edge_reader;

static void add_cell(void *text, size_t length, void *context) {
    edge_reader *self = context;
    if (length > 0 || self->separator != ' ')
        vec_push(&self->cells, text_trimmed(&self->sections->scratch, length ? text : "", length));
}

/* networkx puts an edge's data in braces, and a comment after #. */
static void cut_into_cells(edge_reader *self, const char *line, size_t length) {
    length = MIN(length, strcspn(line, "#{\r\n"));
    const char *text = text_trimmed(&self->sections->scratch, line, length);
    self->cells.count = 0;
    if (!text[strspn(text, ",;\t| \"")] || strncmp(text, "sep=", strlen("sep=")) == 0)
        return;
    if (self->ends.count == 0) /* A title does not show how the rows are parted. */
        self->separator = '\0';
    for (const char *each = "\t;,| "; !self->separator; each++)
        if (*each == ' ' || memchr(line, *each, length))
            self->separator = *each;
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)self->separator);
    csv_parse(&parser, line, length, add_cell, NULL, self);
    csv_fini(&parser, add_cell, NULL, self);
    csv_free(&parser);
}

/* A spreadsheet may give a whole number a decimal place. */
static bool is_number(const char *cell) {
    size_t digits = strspn(cell, "0123456789");
    return digits > 0 && (!cell[digits] || text_equal(cell + digits, ".0"));
}

static uint32_t member_named(const edge_reader *self, const char *cell) {
    entity found =
        scenario_find(self->sections->out, text_composed(&self->sections->scratch, cell));
    return found.kind == AN_AGENT ? self->number_of[found.index] : 0;
}

/* Returns whether the row is a title or a header. After the first, it takes headings to be one. */
static bool take_header(edge_reader *self) {
    const char *const *headings[] = {WORDS("from", "source"), WORDS("to", "target")};
    size_t found[2] = {SIZE_MAX, SIZE_MAX};
    for (size_t i = 0; i < self->cells.count; i++) {
        if (is_number(self->cells.items[i]) || member_named(self, self->cells.items[i]))
            return false;
        for (size_t end = 0; end < 2; end++)
            found[end] = text_is_among(text_folded(&self->sections->scratch, self->cells.items[i]),
                                       headings[end])
                             ? i
                             : found[end];
    }
    size_t first = self->cells.count > 2 &&
                   !*self->cells.items[0]; /* Under an empty heading stand the rows' own numbers. */
    bool are_headed = found[0] != SIZE_MAX && found[1] != SIZE_MAX;
    if (self->has_begun && !are_headed && self->cells.count > 1 && *self->cells.items[1])
        return false;
    for (size_t end = 0; end < 2; end++)
        self->columns[end] = are_headed ? found[end] : first + end;
    return true;
}

static bool read_end(edge_reader *self, const char *cell) {
    uint32_t number = member_named(self, cell);
    vec_push(&self->is_named, number != 0);
    if (number == 0 && !is_number(cell)) {
        suggestion hint = {.typed = cell};
        vec_each (agent, &self->out->members)
            suggestion_consider(&hint, self->sections->out->agents.items[*agent].name);
        node_explain(&self->at, self->sections->err,
                     "\"%.80s\" is none of the agents that this network is among", cell);
        suggestion_explain(&hint, self->sections->err, "write an agent's name, or its number");
        return false;
    }
    if (number == 0) {
        number = (uint32_t)MIN(strtoull(cell, NULL, 10), UINT32_MAX - 1);
        self->has_zero |= number == 0;
        self->highest_at = number > self->highest ? self->at : self->highest_at;
        self->highest = MAX(self->highest, number);
    }
    vec_push(&self->ends, number);
    return true;
}

static bool read_row(edge_reader *self) {
    error *err = self->sections->err;
    bool is_header = self->ends.count == 0 && take_header(self);
    self->has_begun = true;
    if (is_header)
        return true;
    self->width = self->width ? self->width : self->cells.count;
    /* Rows of many lengths would be lists of neighbours, most of which would be lost. */
    if (self->cells.count <= MAX(self->columns[0], self->columns[1]) ||
        (self->separator == ' ' && self->cells.count != self->width))
        return node_fail(&self->at, err,
                         "this line is not one tie; write two agents on each, as in `1,2`");
    const char *ends[] = {self->cells.items[self->columns[0]], self->cells.items[self->columns[1]]};
    if (text_equal(ends[0], ends[1]))
        return node_fail(&self->at, err, "this ties %.80s to itself; remove the line", ends[0]);
    return read_end(self, ends[0]) && read_end(self, ends[1]);
}

/* networkx counts from 0, and people from 1. */
static bool number_agents(edge_reader *self) {
    size_t count = self->out->members.count;
    if ((self->highest > 0 || self->has_zero) && self->highest + self->has_zero > count)
        return node_fail(self->highest ? &self->highest_at : &self->at, self->sections->err,
                         "there is no agent number %u among the %zu, which this list counts from "
                         "%d; correct it, or raise their count",
                         self->highest, count, !self->has_zero);
    for (size_t i = 0; i < self->ends.count; i++)
        vec_push(&self->out->listed,
                 self->out->members
                     .items[self->ends.items[i] - (self->is_named.items[i] || !self->has_zero)]);
    return true;
}

bool read_edge_list(reader *self, const node *text, network_spec *out) {
    edge_reader lines = {self, out, memory_new(self->out->agents.count, sizeof(uint32_t)), *text,
                         .columns = {0, 1}};
    for (uint32_t i = 0; i < out->members.count; i++)
        lines.number_of[out->members.items[i]] = i + 1;
    const char *line = "";
    bool read = node_text(text, &line, self->err);
    /* Column 0 marks a whole file. Other text begins on the line after its `|`. */
    lines.at.line += text->line > 0 && text->column > 0 && strchr(line, '\n');
    lines.at.column = 1;
    while (read && *line) {
        size_t length = strcspn(line, "\r\n");
        arena_reset(&self->scratch);
        cut_into_cells(&lines, line, length);
        read = lines.cells.count == 0 || read_row(&lines);
        line += length + (line[length] == '\r');
        line += *line == '\n';
        lines.at.line += text->line > 0;
    }
    read = read && number_agents(&lines) &&
           (lines.ends.count > 0 ||
            node_fail(text, self->err,
                      "this list has no ties; write two agents on each line, as in `1,2`"));
    free(lines.number_of);
    vec_free(&lines.cells);
    vec_free(&lines.ends);
    vec_free(&lines.is_named);
    return read;
}
