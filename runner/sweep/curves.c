#include "runner/sweep/curves.h"

#include <math.h>
#include <stdio.h>

#include "common/storage/run_folder.h"
#include "runner/sweep/row.h"

enum { MOST_INTERVALS = 200 };

static void add_line(curves *self, const id_list *columns, const char *line, size_t mark) {
    vec_each (quantity, columns) {
        line = strchr(line, ',');
        if (!line)
            return;
        char *end;
        double value = strtod(++line, &end);
        if (end > line && *quantity != NONE)
            sample_add(curves_at(self, *quantity, mark), value);
    }
}

static void add_table(curves *self, const id_list *columns, FILE *table) {
    char *line = NULL;
    size_t room = 0, mark = 0;
    buffer last = {0};
    for (int64_t tick = -1; getline(&line, &room, table) > 0; tick++) {
        if (tick < 0) /* The header. */
            continue;
        last.count = 0;
        buffer_add_text(&last, line);
        if (mark < self->ticks.count && (uint64_t)tick == self->ticks.items[mark])
            add_line(self, columns, line, mark++);
    }
    for (; mark < self->ticks.count; mark++)
        add_line(self, columns, buffer_text(&last), mark);
    vec_free(&last);
    free(line);
}

/* Its result lists the measures in the order of the table's columns. */
static void add_run(curves *self, const sweep *work, const sweep_row *row) {
    arena memory = {0};
    const char *folder = row_folder(work, &memory, row);
    json_t *result = json_load_file(run_folder_file(&memory, folder, RESULT_FILE), 0, NULL);
    FILE *table = fopen(run_folder_file(&memory, folder, MEASURES_FILE), "re");
    id_list columns = {0};
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(result, "measures"), name, value)
        vec_push(&columns, names_find(&work->quantities, name));
    if (table) {
        add_table(self, &columns, table);
        fclose(table);
    }
    vec_free(&columns);
    json_decref(result);
    arena_free(&memory);
}

curves curves_read(const sweep *work, uint32_t combination) {
    curves self = {0};
    uint32_t ticks = names_find(&work->quantities, TICKS_COLUMN);
    double longest = 0;
    for (size_t replicate = 0; replicate < work->seeds.count; replicate++)
        longest = fmax(longest, value_of(work, combination, replicate, ticks));
    uint64_t last = (uint64_t)longest;
    for (uint64_t tick = 0; tick < last; tick += (last + MOST_INTERVALS - 1) / MOST_INTERVALS)
        vec_push(&self.ticks, tick);
    vec_push(&self.ticks, last);
    vec_extend(&self.samples, (size_t)self.ticks.count * names_count(&work->quantities));
    for (size_t replicate = 0; measure_count(work) > 0 && replicate < work->seeds.count;
         replicate++)
        if (!isnan(value_of(work, combination, replicate, ticks)))
            add_run(&self, work,
                    &work->rows.items[(size_t)combination * work->seeds.count + replicate]);
    return self;
}

void curves_free(curves *self) {
    vec_free(&self->ticks);
    vec_free(&self->samples);
}
