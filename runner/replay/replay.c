#include "runner/replay/replay.h"

#include <inttypes.h>

#include "broker/core/batch_values.h"
#include "broker/core/course.h"
#include "broker/journal/journal.h"
#include "common/wire/endings.h"
#include "common/wire/omission.h"
#include "runner/replay/rethink.h"
#include "world/world.h"

typedef struct {
    course past;
    world *truth;             /* NULL if the world was another program. */
    const Wits__Batch *whole; /* Its present tick, or NULL. */
    Wits__Packed unmatched;   /* The percepts of that, which later chunks are to have. */
    rethinker *agents;        /* NULL if their decisions are taken as they are. */
    batch_values recorded, recomputed;
    buffer recorded_part, recomputed_part;
    arena memory;
    bool is_closed;
} replayer;

static bool differs(const replayer *self, const char *what, error *err) {
    return fail(err, "tick %" PRIu64 " does not come out as recorded: the %s differ",
                self->past.tick, what);
}

static bool check_batch(replayer *self, const Wits__Batch *chunk, error *err) {
    if (!self->truth)
        return course_repeat_batch(&self->past, chunk, err);
    if (!self->whole) {
        self->whole = world_step(self->truth, self->past.tick ? &self->past.moves : NULL, err);
        if (!self->whole)
            return false;
        self->unmatched = *self->whole->percepts;
    }
    arena_reset(&self->memory);
    chunk = batch_with_percepts(&self->memory, chunk, &self->unmatched);
    if (!chunk)
        return differs(self, "world's percepts", err);
    if (!course_repeat_batch(&self->past, chunk, err))
        return false;
    batch_values_add(&self->recorded, chunk);
    if (chunk->more)
        return true;
    batch_values_add(&self->recomputed, self->whole);
    self->whole = NULL;
    const char *part = batch_values_differ(&self->recorded, &self->recomputed);
    batch_values_clear(&self->recorded);
    batch_values_clear(&self->recomputed);
    return !part || differs(self, arena_format(&self->memory, "world's %s", part), err);
}

static bool are_same(replayer *self, const ProtobufCMessage *recorded,
                     const ProtobufCMessage *recomputed) {
    self->recorded_part.count = self->recomputed_part.count = 0;
    digest_add_message(&self->recorded_part, recorded);
    digest_add_message(&self->recomputed_part, recomputed);
    return slice_equal(buffer_slice(&self->recorded_part), buffer_slice(&self->recomputed_part));
}

/* `post` is NULL where the journal has none. */
static bool check_mail(replayer *self, const Wits__Post *post, error *err) {
    Wits__Post delivered = course_open_turns(&self->past);
    return (post ? are_same(self, &post->base, &delivered.base) : delivered.n_events == 0) ||
           differs(self, "deliveries of mail", err);
}

static void add_state(batch_values *out, const Wits__State *part) {
    for (size_t i = 0; i < part->n_things; i++)
        digest_add_message(&out->rest, &part->things[i]->base);
    for (size_t i = 0; i < part->n_ties; i++)
        digest_add_message(&out->events, &part->ties[i]->base);
}

static bool check_closing(replayer *self, const Wits__Closing *closing, error *err) {
    self->is_closed = true;
    if (!ending_is_normal(closing->ending))
        return true;
    if (closing->ticks != self->past.tick ||
        !slice_equal(wire_slice(closing->digest),
                     (slice){self->past.chain.bytes, sizeof self->past.chain.bytes}))
        return differs(self, "last digests", err);
    if (!self->truth)
        return true;
    const Wits__State *state = world_state(self->truth, &self->memory);
    add_state(&self->recomputed, state);
    return !batch_values_differ(&self->recorded, &self->recomputed) ||
           differs(self, "last states of the world", err);
}

static bool check_record(replayer *self, const Wits__Record *record, error *err) {
    switch (record->kind_case) {
    case WITS__RECORD__KIND_BATCH:
        return check_batch(self, record->batch, err);
    case WITS__RECORD__KIND_POST:
        return check_mail(self, record->post, err);
    case WITS__RECORD__KIND_ROUND:
        return check_mail(self, NULL, err) &&
               (!self->agents || rethinker_agrees(self->agents, &self->past, record->round) ||
                differs(self, "built-in agents' decisions", err)) &&
               course_repeat_round(&self->past, record->round, err);
    case WITS__RECORD__KIND_STATE:
        add_state(&self->recorded, record->state);
        return true;
    case WITS__RECORD__KIND_CLOSING:
        return check_closing(self, record->closing, err);
    default:
        return true;
    }
}

static exit_status check_records(replayer *self, journal_reader *journal, error *err) {
    const Wits__Record *record;
    journal_status status;
    error fault;
    while ((status = journal_read(journal, &record, &fault)) == JOURNAL_RECORD)
        if (!check_record(self, record, err))
            return STATUS_FAILED;
    if (status != JOURNAL_DAMAGED)
        return STATUS_DONE;
    error_set(err, "%s; it is sound up to tick %" PRIu64, fault.message, self->past.tick);
    return STATUS_BAD_INPUT;
}

exit_status replay_run(const char *journal_path, loaded_scenario *loaded, bool with_agents,
                       replay_result *result, error *err) {
    journal_reader *journal = journal_open(journal_path, err);
    if (!journal)
        return STATUS_BAD_INPUT;
    replayer self = {.agents = with_agents ? rethinker_new(loaded) : NULL};
    course_init(&self.past, loaded->scenario->plan);
    if (!loaded->scenario->outside_world.command)
        self.truth = world_new(loaded->scenario, commonsense_taxonomy(loaded->knowledge.sense));
    exit_status status = check_records(&self, journal, err);
    *result = (replay_result){self.past.tick, self.past.agent_steps, self.past.chain,
                              self.is_closed, self.truth != NULL};
    rethinker_destroy(self.agents);
    world_destroy(self.truth);
    course_free(&self.past);
    batch_values_free(&self.recorded);
    batch_values_free(&self.recomputed);
    vec_free(&self.recorded_part);
    vec_free(&self.recomputed_part);
    arena_free(&self.memory);
    journal_reader_close(journal);
    return status;
}
