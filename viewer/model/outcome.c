/* What a run leaves beside its journal when it ends: its verdict, and its measures on every tick.
 */
#include <csv.h>
#include <math.h>

#include "common/base/lines.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "viewer/model/answers.h"

enum { MOST_VALUES = 100000 };

/* NULL unless it is the result of the ending that the journal has. It comes a little after that. */
static const json_t *result_of(recording *run) {
    if (run->result || !run->ending)
        return run->result;
    arena memory = {0};
    json_t *result = json_load_file(run_folder_file(&memory, run->folder, RESULT_FILE), 0, NULL);
    arena_free(&memory);
    if (text_equal(json_text(result, "ending"), run->ending) &&
        (uint64_t)json_integer_value(json_object_get(result, "ticks")) == recording_last_tick(run))
        run->result = result;
    else
        json_decref(result);
    return run->result;
}

json_t *answer_missed(recording *run) {
    const json_t *result = result_of(run);
    json_t *missed = result ? json_array() : NULL;
    size_t i;
    json_t *expected;
    json_array_foreach (json_object_get(result, "expectations"), i, expected)
        if (json_is_false(json_object_get(expected, "met")))
            json_array_append_new(missed, json_string(json_text(expected, "query")));
    return missed;
}

typedef struct {
    uint64_t every, last_tick;
    size_t width;
    json_t *row, *rows;
} tabulation;

static void take_cell(void *text, size_t length, void *context) {
    char *end = text;
    double value = length > 0 ? strtod(text, &end) : NAN;
    json_array_append_new(((tabulation *)context)->row,
                          isfinite(value) && !*end ? json_plain_number(value) : json_null());
}

static bool has_same_values(const json_t *row, const json_t *other) {
    bool is_same = other != NULL;
    for (size_t i = 1; is_same && i < json_array_size(row); i++)
        is_same = json_equal(json_array_get(row, i), json_array_get(other, i));
    return is_same;
}

static void take_row(int ending, void *context) {
    (void)ending;
    tabulation *self = context;
    const json_t *first = json_array_get(self->row, 0);
    uint64_t tick = (uint64_t)json_integer_value(first);
    if (json_is_integer(first) && json_array_size(self->row) == self->width &&
        (tick % self->every == 0 || tick == self->last_tick) &&
        !has_same_values(self->row, json_array_get(self->rows, json_array_size(self->rows) - 1)))
        json_array_append(self->rows, self->row);
    json_decref(self->row);
    self->row = json_array();
}

static void read_rows(tabulation *self, const char *path) {
    line_reader *lines = lines_open(path, &(error){{0}});
    struct csv_parser parser;
    if (!lines)
        return;
    csv_init(&parser, CSV_APPEND_NULL);
    self->row = json_array();
    for (const char *line; (line = lines_next(lines));) {
        csv_parse(&parser, line, strlen(line), take_cell, take_row, self);
        csv_parse(&parser, "\n", 1, take_cell, take_row, self);
    }
    json_decref(self->row);
    csv_free(&parser);
    lines_close(lines, &(error){{0}});
}

json_t *answer_measures(recording *run) {
    json_t *listed = json_array();
    const char *name;
    json_t *last_value;
    json_object_foreach (json_object_get(result_of(run), "measures"), name, last_value)
        json_array_append_new(listed, json_string(name));
    size_t count = json_array_size(listed);
    tabulation table = {run->ticks * count / MOST_VALUES + 1, recording_last_tick(run), count + 1,
                        .rows = json_array()};
    arena memory = {0};
    if (count > 0)
        read_rows(&table, run_folder_file(&memory, run->folder, MEASURES_FILE));
    arena_free(&memory);
    return json_pack("{so sI so}", "names", listed, "every", (json_int_t)table.every, "rows",
                     table.rows);
}
