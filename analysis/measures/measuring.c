#include "analysis/measures/measuring.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "analysis/measures/measure_tracker.h"
#include "common/base/csv_writer.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/storage/run_folder.h"

struct measuring {
    VEC(measure_tracker) measure_trackers;
    uint64_t tick; /* The first whose row is not written. */
    csv_writer rows;
    const char *path, *draft_path;
    int draft;
    int fault; /* The errno of the first failure to write. */
    arena memory;
};

measuring *measuring_new(verdict *judge, const char *folder) {
    if (judge->scenario->measures.count == 0)
        return NULL;
    measuring *self = memory_new(1, sizeof *self);

    self->path = run_folder_file(&self->memory, folder, MEASURES_FILE);
    self->draft_path = arena_format(&self->memory, "%s.part", self->path);
    self->draft = open(self->draft_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    self->fault = self->draft < 0 ? errno : 0;
    csv_writer_add_text(&self->rows, "tick");
    vec_each (spec, &judge->scenario->measures) {
        vec_push(&self->measure_trackers, measure_tracker_make(judge, spec));
        csv_writer_add_text(&self->rows, spec->name);
    }
    csv_writer_end_row(&self->rows);
    return self;
}

void measuring_destroy(measuring *self) {
    if (!self)
        return;
    if (self->draft >= 0)
        close(self->draft);
    unlink(self->draft_path);
    vec_each (each, &self->measure_trackers)
        measure_tracker_free(each);
    vec_free(&self->measure_trackers);
    vec_free(&self->rows.text);
    arena_free(&self->memory);
    free(self);
}

static void flush_rows(measuring *self) {
    if (!self->fault && !file_write_all(self->draft, buffer_slice(&self->rows.text)))
        self->fault = errno;
    self->rows.text.count = 0;
}

static void add_row(measuring *self) {
    csv_writer_add_count(&self->rows, self->tick);
    vec_each (each, &self->measure_trackers)
        csv_writer_add_number(&self->rows, measure_tracker_read(each));
    csv_writer_end_row(&self->rows);
    if (self->rows.text.count >= 64 * KIB)
        flush_rows(self);
}

static void advance_to(measuring *self, uint64_t tick) {
    for (; self->tick < tick; self->tick++) {
        add_row(self);
        vec_each (each, &self->measure_trackers)
            measure_tracker_pass_tick(each, self->tick);
    }
}

void measuring_add_batch(measuring *self, const Wits__Batch *chunk) {
    if (!self)
        return;
    advance_to(self, chunk->tick);
    vec_each (each, &self->measure_trackers) {
        for (size_t i = 0; i < chunk->n_born; i++)
            measure_tracker_add_birth(each, chunk->born[i]);
    }
}

void measuring_remove(measuring *self, uint32_t agent) {
    for (size_t i = 0; self && i < self->measure_trackers.count; i++)
        measure_tracker_remove(&self->measure_trackers.items[i], agent);
}

void measuring_add_entry(measuring *self, const story_entry *entry) {
    if (!self)
        return;
    vec_each (each, &self->measure_trackers)
        measure_tracker_add_entry(each, entry);
}

bool measuring_finish(measuring *self, uint64_t last_tick, error *err) {
    if (!self)
        return true;
    advance_to(self, last_tick);
    add_row(self);
    bool counted = true;
    vec_each (each, &self->measure_trackers)
        counted = counted && (!each->queried || query_measure_is_sound(each->queried, err));
    flush_rows(self);
    if (!self->fault && rename(self->draft_path, self->path) != 0)
        self->fault = errno;
    return self->fault ? fail(err, "cannot write %s: %s", self->path, strerror(self->fault))
                       : counted;
}

json_t *measuring_to_json(const measuring *self) {
    json_t *values = json_object();
    for (size_t i = 0; self && i < self->measure_trackers.count; i++) {
        double value = measure_tracker_read(&self->measure_trackers.items[i]);
        json_object_set_new(values, self->measure_trackers.items[i].spec->name,
                            isnan(value) ? json_null() : json_plain_number(value));
    }
    return values;
}

void measuring_print(const measuring *self) {
    if (!self)
        return;
    print_line(stdout, "Measures at the end (%s has every tick):", MEASURES_FILE);
    vec_each (each, &self->measure_trackers) {
        measure_kind kind = each->spec->kind;
        if (isnan(measure_tracker_read(each)))
            print_line(stdout, "  %s: %s", each->spec->name,
                       kind == MEASURE_FIRST || kind == MEASURE_LAST ? "never" : "no value");
        else
            print_line(stdout, "  %s: %.15g", each->spec->name, measure_tracker_read(each));
    }
}
