#include "runner/replay/beginning.h"

#include "broker/journal/journal.h"
#include <inttypes.h>

static bool copy_record(const journal_reader *in, journal_writer *out, const Wits__Record *record,
                        error *err) {
    if (!journal_append(out, journal_record_bytes(in), err))
        return false;
    if (record->kind_case != WITS__RECORD__KIND_ROUND)
        return true;
    journal_end_block(out);
    return !journal_is_full(out) || journal_hand_over(out, err);
}

/* Those that had begun by then, so that no agent is asked again what it has answered. */
static bool copy_later_thoughts(journal_reader *in, journal_writer *out, uint64_t tick,
                                error *err) {
    const Wits__Record *record;
    while (journal_read(in, &record, &(error){{0}}) == JOURNAL_RECORD)
        if (record->kind_case == WITS__RECORD__KIND_THOUGHT && record->thought->tick < tick &&
            !copy_record(in, out, record, err))
            return false;
    return true;
}

static bool copy_up_to(journal_reader *in, journal_writer *out, uint64_t tick, bool has_thinkers,
                       error *err) {
    uint64_t reached = 0;
    const Wits__Record *record;
    journal_status status;
    while ((status = journal_read(in, &record, err)) == JOURNAL_RECORD) {
        if (!copy_record(in, out, record, err))
            return false;
        if (record->kind_case != WITS__RECORD__KIND_BATCH || record->batch->more)
            continue;
        reached = record->batch->tick;
        if (reached == tick)
            return (!has_thinkers || copy_later_thoughts(in, out, tick, err)) &&
                   journal_sync(out, err);
    }
    if (status != JOURNAL_DAMAGED)
        error_set(err, "the run has only got to tick %" PRIu64, reached);
    error_append(err, "; fork it at an earlier tick");
    return false;
}

uint64_t journal_copy_beginning(const char *from, const char *to, uint64_t tick, bool has_thinkers,
                                error *err) {
    journal_reader *in = journal_open(from, err);
    journal_writer *out = in ? journal_create(to, err) : NULL;
    uint64_t size = out && copy_up_to(in, out, tick, has_thinkers, err) ? journal_size(out) : 0;
    journal_close(out, &(error){{0}});
    journal_reader_close(in);

    return size;
}
