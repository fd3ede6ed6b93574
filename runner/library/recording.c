#include "runner/library/recording.h"

#include <inttypes.h>

#include "broker/journal/journal.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/storage/run_folder.h"
#include "common/wire/endings.h"
#include "runner/loading/manifest.h"

struct recording {
    simulation *run;
    run_folder folder;
    const char *whole_path;  /* Of that, since the caller may change its directory. */
    journal_writer *journal; /* NULL once it is closed. */
    buffer encoded;
    error fault;
    arena memory;
};

static void write_record(void *context, const Wits__Record *record) {
    recording *self = context;
    self->encoded.count = 0;
    wire_encode(&self->encoded, &record->base);
    if (self->journal && !*self->fault.message)
        journal_append(self->journal, buffer_slice(&self->encoded), &self->fault);
}

/* The ending is a block of its own, which a resumed run takes off again. */
static void close_journal(recording *self, Wits__Ending ending, const char *reason) {
    journal_end_block(self->journal);
    entity next = {0};
    for (bool more = ending_is_normal(ending); more;) {
        arena memory = {0};
        Wits__State *part = world_state_part(self->run->truth, &memory, &next, FRAME_CHUNK_BYTES);
        write_record(self, RECORD(STATE, state, part));
        more = part->more;
        arena_free(&memory);
    }
    Wits__Closing closing = WITS__CLOSING__INIT;
    closing.ending = ending;
    closing.reason = wire_text(reason);
    course_fill_closing(&self->run->now, &closing);
    write_record(self, RECORD(CLOSING, closing, &closing));
    journal_close(self->journal, &self->fault);
    self->journal = NULL;
    run_folder_release(&self->folder);
}

bool recording_keep_up(recording *self, error *err) {
    if (self->journal && simulation_has_ended(self->run))
        close_journal(self, course_ending(&self->run->now), "");
    else if (self->journal && !*self->fault.message)
        journal_flush(self->journal, &self->fault);
    return !*self->fault.message || fail(err, "%s", self->fault.message);
}

static const char *file_of(recording *self, const char *name) {
    return run_folder_file(&self->memory, self->whole_path, name);
}

bool recording_copy_journal(recording *self, size_t most_bytes, buffer *out, error *err) {
    return recording_keep_up(self, err) &&
           file_read(file_of(self, JOURNAL_FILE), most_bytes, out, err);
}

bool recording_finish_early(recording *self, error *err) {
    if (!self->journal || self->run->now.tick == 0)
        return true;
    const node *written = self->run->setup.scenario->written;
    node ticks = {.text = arena_format(&self->memory, "%" PRIu64, self->run->now.tick)};
    buffer text = {0};
    tree_write_yaml(&text, tree_with(&self->memory, written, "ticks", &ticks));
    bool is_written = file_replace(file_of(self, SCENARIO_FILE), buffer_slice(&text), err);
    vec_free(&text);
    if (is_written)
        close_journal(self, WITS__ENDING__ENDING_LAST_TICK, "");
    return is_written && recording_keep_up(self, err);
}

static bool open_journal(recording *self, slice so_far, error *err) {
    const char *path = file_of(self, JOURNAL_FILE);
    if (so_far.size == 0)
        self->journal = journal_create(path, err);
    else if (file_replace(path, so_far, err))
        self->journal = journal_reopen(path, so_far.size, err);
    return self->journal != NULL;
}

static bool fill_folder(recording *self, const loaded_scenario *loaded, error *err) {
    const char *path = self->folder.path;
    const char *whole = path_resolved(&self->memory, path);
    self->whole_path = whole ? whole : path;
    return knowledge_keep(&loaded->knowledge, path, &self->memory, err) &&
           file_replace(run_folder_file(&self->memory, path, SCENARIO_FILE),
                        text_slice(loaded->scenario->plan->scenario), err) &&
           manifest_write(path, loaded, 0, err);
}

recording *recording_begin(simulation *run, const loaded_scenario *loaded, const char *folder,
                           error *err) {
    return recording_go_on(run, loaded, folder, (slice){0}, err);
}

recording *recording_go_on(simulation *run, const loaded_scenario *loaded, const char *folder,
                           slice journal, error *err) {
    recording *self = memory_new(1, sizeof *self);
    self->run = run;
    bool is_open = run_folder_create(&self->folder, &self->memory,
                                     folder ? arena_text(&self->memory, folder) : NULL,
                                     loaded->scenario->plan->name, err) &&
                   fill_folder(self, loaded, err) && open_journal(self, journal, err);
    if (is_open && journal.size == 0) {
        write_record(self, RECORD(OPENING, opening, course_opening(&run->now, &self->memory)));
        write_record(self, RECORD(BATCH, batch, (Wits__Batch *)run->batch));
    }
    if (!is_open || !recording_keep_up(self, err)) {
        recording_end(self, "");
        return NULL;
    }
    run->on_record = write_record;
    run->context = self;
    return self;
}

const char *recording_folder(const recording *self) {
    return self->folder.path;
}

const char *recording_whole_folder(const recording *self) {
    return self->whole_path;
}

void recording_end(recording *self, const char *reason) {
    if (!self)
        return;
    if (self->journal)
        close_journal(
            self, *reason ? WITS__ENDING__ENDING_FAILED : WITS__ENDING__ENDING_INTERRUPTED, reason);
    run_folder_release(&self->folder);
    self->run->on_record = NULL;
    vec_free(&self->encoded);
    arena_free(&self->memory);
    free(self);
}
