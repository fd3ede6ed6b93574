#include "runner/replay/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "broker/journal/journal.h"
#include "common/base/files.h"
#include "common/base/limits.h"

/* The broker of a launcher that has just died may still be finishing. */
static bool await_last_writer(const char *path, error *err) {
    enum { PATIENCE_MS = 10000, STEP_MS = 10 };
    for (int waited_ms = 0; journal_is_being_written(path); waited_ms += STEP_MS) {
        if (waited_ms >= PATIENCE_MS)
            return fail(err, "a broker is still writing %s; end that process first", path);
        usleep(STEP_MS * 1000);
    }
    return true;
}

static void note_record(journal_survey *self, const Wits__Record *record, arena *memory) {
    if (record->kind_case == WITS__RECORD__KIND_OPENING)
        self->opening = wire_copy(memory, &record->opening->base);
    else if (record->kind_case == WITS__RECORD__KIND_BATCH)
        self->tick = record->batch->tick;
    else if (record->kind_case == WITS__RECORD__KIND_POST)
        self->tick = record->post->tick;
    else if (record->kind_case == WITS__RECORD__KIND_REPLY)
        self->tick = record->reply->tick;
    else if (record->kind_case == WITS__RECORD__KIND_INCIDENT)
        self->tick = record->incident->tick;
    else if (record->kind_case == WITS__RECORD__KIND_ROUND)
        self->tick = record->round->tick + 1;
    else if (record->kind_case == WITS__RECORD__KIND_CLOSING)
        self->closing = wire_copy(memory, &record->closing->base);
}

bool survey_journal(journal_survey *self, const char *path, arena *memory, error *err) {
    *self = (journal_survey){0};
    if (access(path, F_OK) != 0)
        return true;
    journal_reader *reader = await_last_writer(path, err) ? journal_open(path, err) : NULL;
    if (!reader)
        return false;
    uint64_t first = journal_offset(reader);
    uint64_t last = first;
    uint64_t end = first;
    /* Reading from the last entrance but one gives the last block and some before it. */
    uint64_t entrances[] = {first, first};
    journal_status status;
    error fault;
    while ((status = journal_skip_block(reader, &fault)) == JOURNAL_RECORD) {
        last = end;
        end = journal_offset(reader);
        if (journal_can_begin_here(reader)) {
            entrances[0] = entrances[1];
            entrances[1] = last;
        }
    }
    const Wits__Record *record;
    error ignored;
    journal_seek(reader, first);
    if (end > first && journal_read(reader, &record, &ignored) == JOURNAL_RECORD)
        note_record(self, record, memory);
    journal_seek(reader, entrances[0]);
    while (end > first && journal_read(reader, &record, &ignored) == JOURNAL_RECORD)
        note_record(self, record, memory);
    journal_reader_close(reader);
    self->usable_bytes = !self->opening ? 0 : self->closing ? last : end;
    self->is_damaged = status == JOURNAL_DAMAGED;
    return !self->is_damaged ||
           fail(err, "%s; it is sound up to tick %" PRIu64, fault.message, self->tick);
}

const char *survey_set_aside(const journal_survey *self, const char *path, arena *memory,
                             error *err) {
    char *copy = arena_format(memory, "%s.from-%" PRIu64 ".XXXXXX", path, self->usable_bytes);
    int from = open(path, O_RDONLY | O_CLOEXEC);
    int to = from < 0 ? -1 : mkostemp(copy, O_CLOEXEC);
    uint8_t *piece = arena_take(memory, MIB);
    ssize_t size = -1;
    for (off_t at = (off_t)self->usable_bytes; to >= 0 && (size = pread(from, piece, MIB, at)) > 0;
         at += size)
        if (!file_write_all(to, (slice){piece, (size_t)size}))
            break;
    if (size != 0)
        error_set(err, "cannot keep a copy of the damaged part of %s: %s", path, strerror(errno));
    if (from >= 0)
        close(from);
    if (to >= 0)
        close(to);
    return size == 0 ? copy : NULL;
}
