#include "analysis/diff/moment.h"

#include "analysis/story/story.h"
#include "common/storage/run_folder.h"
#include "common/wire/endings.h"
#include "common/wire/omission.h"
#include "common/wire/packed.h"

bool moment_reader_open(moment_reader *self, const char *folder, error *err) {
    *self = (moment_reader){.folder = folder};
    story *told = story_open(folder, err); /* It explains what is wrong with a folder. */
    if (!told)
        return false;
    story_close(told);
    const Wits__Record *first;
    self->journal = journal_open(run_folder_file(&self->memory, folder, JOURNAL_FILE), err);
    if (!self->journal || journal_read(self->journal, &first, err) != JOURNAL_RECORD ||
        first->kind_case != WITS__RECORD__KIND_OPENING)
        return fail(err, "the journal in %s changed while it was opened; try again", folder);
    self->opening = wire_copy(&self->memory, &first->opening->base);
    for (size_t i = 0; i < self->opening->n_agents; i++)
        names_add(&self->agents.first, self->opening->agents[i]);

    return true;
}

void moment_reader_close(moment_reader *self) {
    moment *now = &self->now;
    vec_free(&now->events);
    vec_free(&now->post);
    vec_free(&now->last_state);
    vec_free(&now->percepts.agents);
    vec_free(&now->percepts.by_agent);
    vec_free(&now->decisions.agents);
    vec_free(&now->decisions.by_agent);
    vec_free(&now->changes);
    vec_free(&now->percept_hashes);
    arena_free(&now->memory);
    journal_reader_close(self->journal);
    census_free(&self->agents);
    vec_free(&self->digest);
    arena_free(&self->memory);
}

slice agent_piece(const agent_pieces *self, uint32_t agent) {
    return agent < self->by_agent.count ? self->by_agent.items[agent] : (slice){0};
}

static void clear_pieces(agent_pieces *self) {
    vec_each (agent, &self->agents)
        self->by_agent.items[*agent] = (slice){0};
    self->agents.count = 0;
}

static void clear(moment *self) {
    self->changes.count = self->events.count = self->post.count = self->last_state.count = 0;
    clear_pieces(&self->percepts);
    clear_pieces(&self->decisions);
    self->percept_hashes.count = 0;
    self->is_whole = self->is_decided = self->lacks_percepts = false;
    arena_reset(&self->memory);
}

static void keep_pieces(moment *self, agent_pieces *kept, const Wits__Packed *packed) {
    for (packed_reader piece = {.packed = packed_is_sound(packed) ? packed : NULL};
         packed_next(&piece);) {
        if (piece.agent >= kept->by_agent.count)
            continue;
        size_t size = piece.bytes.size;
        vec_push(&kept->agents, piece.agent);
        kept->by_agent.items[piece.agent] =
            size ? slice_copy(&self->memory, piece.bytes.bytes, size) : text_slice("");
    }
}

static void keep_events(moment *self, message_list *kept, Wits__Event *const *events,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        Wits__Event bare = *events[i];
        /* Runs that differ only in why things happen are the same run. */
        Wits__Cause changes = WITS__CAUSE__INIT;
        changes.changes = bare.cause ? bare.cause->changes : NULL;
        changes.n_changes = bare.cause ? bare.cause->n_changes : 0;
        bare.cause = bare.cause ? &changes : NULL;
        vec_push(kept, wire_copy(&self->memory, &bare.base));
    }
}

static void keep_batch(moment *self, const Wits__Batch *batch) {
    if (self->is_whole)
        clear(self);
    self->tick = batch->tick;
    keep_events(self, &self->events, batch->events, batch->n_events);
    keep_pieces(self, &self->percepts, batch->percepts);
    if (batch_lacks_percepts(batch)) {
        buffer_add(&self->percept_hashes, batch->percepts_hash.data, batch->percepts_hash.len);
        self->lacks_percepts = true;
    } else {
        digest hash = percepts_hash(batch->percepts);
        buffer_add(&self->percept_hashes, hash.bytes, sizeof hash.bytes);
    }
    buffer_add(&self->changes, batch->changes.data, batch->changes.len);
    self->is_whole = !batch->more;
}

static void keep_progress(moment_reader *self, uint64_t ticks, ProtobufCBinaryData chain,
                          Wits__Ending ending) {
    self->ticks = ticks;
    self->digest.count = 0;
    buffer_add(&self->digest, chain.data, chain.len);
    self->has_finished = ending_is_normal(ending);
}

static void keep_record(moment_reader *self, const Wits__Record *record) {
    moment *now = &self->now;
    switch (record->kind_case) {
    case WITS__RECORD__KIND_BATCH:
        census_take_births(&self->agents, record->batch);
        vec_extend(&now->percepts.by_agent, census_count(&self->agents));
        vec_extend(&now->decisions.by_agent, census_count(&self->agents));
        keep_batch(now, record->batch);
        break;
    case WITS__RECORD__KIND_POST:
        keep_events(now, &now->post, record->post->events, record->post->n_events);
        break;
    case WITS__RECORD__KIND_ROUND:
        keep_pieces(now, &now->decisions, record->round->decisions);
        now->is_decided = true;
        keep_progress(self, record->round->tick + 1, record->round->digest,
                      WITS__ENDING__ENDING_UNSPECIFIED);
        break;
    case WITS__RECORD__KIND_STATE:
        for (size_t i = 0; i < record->state->n_things; i++)
            vec_push(&now->last_state, wire_copy(&now->memory, &record->state->things[i]->base));
        break;
    case WITS__RECORD__KIND_CLOSING:
        keep_progress(self, record->closing->ticks, record->closing->digest,
                      record->closing->ending);
        break;
    default:
        break; /* Incidents and the like tell how a run was carried out, not what happened in it. */
    }
}

bool moment_reader_next(moment_reader *self, error *err) {
    clear(&self->now);
    while (self->journal && !self->now.is_decided) {
        const Wits__Record *record;
        error fault;
        journal_status status = journal_read(self->journal, &record, &fault);
        if (status == JOURNAL_DAMAGED)
            return fail(err, "%s; what came before it is sound", fault.message);
        if (status == JOURNAL_RECORD) {
            keep_record(self, record);
        } else {
            journal_reader_close(self->journal);
            self->journal = NULL;
        }
    }
    return true;
}
