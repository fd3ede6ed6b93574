#include "analysis/story/story.h"

#include <sys/stat.h>

#include "broker/journal/journal.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "common/wire/packed.h"
#include "scenario/events.h"
#include <inttypes.h>

struct story {
    journal_reader *journal;
    const char *path;
    census agents;
    Wits__Opening *opening;
    arena lasting;
    uint64_t last_tick;
    VEC(placing) placings; /* By agent, as it last decided. */
    bool is_closed;        /* Whether the latest record was a closing. */
    error damage;          /* Empty while all is well. */
    arena memory;
};

static bool read_opening(story *self, const char *folder, error *err) {
    struct stat status;
    const char *path = self->path = run_folder_file(&self->lasting, folder, JOURNAL_FILE);
    if (stat(path, &status) != 0)
        return fail(
            err,
            "%s is not a run's folder, as it has no journal; give the folder that `wits run` named",
            folder);
    const Wits__Record *first;
    self->journal = journal_open(path, err);
    if (!self->journal)
        return false;
    journal_status found = journal_read(self->journal, &first, err);
    if (found == JOURNAL_CUT || found == JOURNAL_DAMAGED)
        return false;
    if (found == JOURNAL_END || first->kind_case != WITS__RECORD__KIND_OPENING)
        return fail(err, "%s ends before its run began", path);
    for (size_t i = 0; i < first->opening->n_agents; i++)
        names_add(&self->agents.first, first->opening->agents[i]);

    first->opening->n_agents = 0;
    self->opening = wire_copy(&self->lasting, &first->opening->base);
    return true;
}

story *story_open(const char *folder, error *err) {
    story *self = memory_new(1, sizeof *self);
    if (read_opening(self, folder, err))
        return self;
    story_close(self);
    return NULL;
}

void story_close(story *self) {
    if (!self)
        return;
    journal_reader_close(self->journal);
    census_free(&self->agents);
    vec_free(&self->placings);
    arena_free(&self->lasting);
    arena_free(&self->memory);
    free(self);
}

const Wits__Opening *story_opening(const story *self) {
    return self->opening;
}

const names *story_agents(const story *self) {
    return &self->agents.first;
}

const census *story_census(const story *self) {
    return &self->agents;
}

uint64_t story_last_tick(const story *self) {
    return self->last_tick;
}

static bool was_born(const story *self, const char *name) {
    journal_reader *journal = journal_open(self->path, &(error){{0}});
    bool is_found = false;
    for (const Wits__Record *record;
         journal && !is_found && journal_read(journal, &record, &(error){{0}}) == JOURNAL_RECORD;)
        for (size_t i = 0;
             record->kind_case == WITS__RECORD__KIND_BATCH && i < record->batch->n_born; i++)
            is_found |= text_equal(record->batch->born[i]->name, name);
    journal_reader_close(journal);
    return is_found;
}

bool story_find_agent(story *self, const char *typed, const char **name, error *err) {
    suggestion hint = {.typed = *name = text_composed(&self->lasting, typed)};
    if (census_find(&self->agents, *name) != NONE || was_born(self, *name))
        return true;
    vec_each (known, &self->agents.first.entries)
        suggestion_consider(&hint, known->text);
    error_set(err, "this run has no agent named \"%s\"", typed);
    suggestion_explain(&hint, err, "`wits log` shows who joined, and who was born");
    return false;
}

static const char *kind_of_note(const Wits__Note *note) {
    const note_kind *kind = note_kind_of(note);
    if (kind->choose_log_kind)
        return kind->choose_log_kind(note);
    return kind->log_kind ? kind->log_kind : "note";
}

bool entry_is_notable(const story_entry *entry) {
    return !text_equal(entry->kind, "note");
}

static void tell_events(const story *self, const story_listener *listener, uint64_t tick,
                        Wits__Event *const *events, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t agent = *events[i]->agent ? census_find(&self->agents, events[i]->agent) : NONE;
        story_entry told = {
            tick,      events[i]->kind, events[i]->agent,
            events[i], .number = agent, .entry = census_entry(&self->agents, agent)};
        if (agent < self->placings.count && text_equal(told.kind, "put"))
            told.placed = self->placings.items[agent];
        listener->on_entry(listener->context, &told);
    }
}

static void tell_batch(story *self, const story_listener *listener, const Wits__Batch *chunk) {
    self->last_tick = chunk->tick;
    census_take_births(&self->agents, chunk);
    tell_events(self, listener, chunk->tick, chunk->events, chunk->n_events);
    for (size_t i = 0; listener->on_removal && i < chunk->n_removed; i++)
        if (chunk->removed[i] < census_count(&self->agents))
            listener->on_removal(listener->context, chunk->removed[i]);
}

static void tell_landings(const story *self, const story_listener *listener,
                          const Wits__Round *round) {
    for (size_t i = 0; i < MIN(round->n_landed, round->n_landed_from); i++) {
        if (round->landed[i] >= census_count(&self->agents) || !packed_is_sound(round->decisions) ||
            !round->decisions ||
            !ids_include(round->decisions->agents, round->decisions->n_agents, round->landed[i]))
            continue;
        char since[sizeof "since tick " + 20];
        snprintf(since, sizeof since, "since tick %" PRIu64, round->landed_from[i]);
        Wits__Event event = WITS__EVENT__INIT;
        event.kind = wire_text(THOUGHT_EVENT);
        event.agent = wire_text(census_name(&self->agents, round->landed[i]));
        event.reason = since;
        tell_events(self, listener, round->tick, (Wits__Event *[]){&event}, 1);
    }
}

static void tell_notes(story *self, const story_listener *listener, const Wits__Round *round) {
    for (packed_reader piece = {.packed = packed_is_sound(round->decisions) ? round->decisions
                                                                            : NULL};
         packed_next(&piece);) {
        arena_reset(&self->memory);
        const Wits__Decision *decision = piece.agent < census_count(&self->agents)
                                             ? wire_decode(&self->memory, decision, piece.bytes)
                                             : NULL;
        if (decision && decision->action && text_equal(decision->action->verb, "put")) {
            vec_extend(&self->placings, (size_t)piece.agent + 1);
            self->placings.items[piece.agent] = decision->action->on_top ? PUT_ON : PUT_IN;
        }
        for (size_t i = 0; decision && i < decision->n_notes; i++) {
            const Wits__Note *note = decision->notes[i];
            listener->on_entry(listener->context,
                               &(story_entry){round->tick, kind_of_note(note),
                                              census_name(&self->agents, piece.agent), .note = note,
                                              .number = piece.agent,
                                              .entry = census_entry(&self->agents, piece.agent)});
        }
    }
}

void story_tell_record(story *self, const story_listener *listener, const Wits__Record *record) {
    if (listener->on_record)
        listener->on_record(listener->context, record);
    switch (record->kind_case) {
    case WITS__RECORD__KIND_BATCH:
        tell_batch(self, listener, record->batch);
        break;
    case WITS__RECORD__KIND_POST:
        tell_events(self, listener, record->post->tick, record->post->events,
                    record->post->n_events);
        break;
    case WITS__RECORD__KIND_ROUND:
        tell_landings(self, listener, record->round);
        tell_notes(self, listener, record->round);
        break;
    case WITS__RECORD__KIND_INCIDENT: {
        const Wits__Incident *incident = record->incident;
        const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field(
            &wits__incident__descriptor, incident->kind_case);
        const char *kind = field ? field->name : "incident";
        listener->on_entry(listener->context, &(story_entry){incident->tick, kind, incident->peer,
                                                             .incident = incident, .number = NONE});
        break;
    }

    default:
        break;
    }
}

const Wits__Record *story_next_record(story *self) {
    if (*self->damage.message)
        return NULL;
    const Wits__Record *record;
    error fault;
    journal_status status = journal_read(self->journal, &record, &fault);
    if (status == JOURNAL_RECORD) {
        self->is_closed = record->kind_case == WITS__RECORD__KIND_CLOSING;
        return record;
    }
    if (status == JOURNAL_DAMAGED)
        self->damage = fault;
    else
        journal_seek(self->journal, journal_offset(self->journal)); /* The block may yet come. */
    return NULL;
}

bool story_tell_more(story *self, const story_listener *listener) {
    const Wits__Record *record = story_next_record(self);
    if (record)
        story_tell_record(self, listener, record);
    return record != NULL;
}

bool story_is_sound(const story *self, error *err) {
    return !*self->damage.message ||
           fail(err, "%s; what came before it is sound", self->damage.message);
}

void story_warn_if_unfinished(const story *self) {
    if (!self->is_closed)
        print_line(stderr,
                   "warning: the journal has no end: its run is still going, or was killed");
}

bool story_tell(story *self, const story_listener *listener, error *err) {
    while (story_tell_more(self, listener))
        continue;
    if (!story_is_sound(self, err))
        return false;
    story_warn_if_unfinished(self);
    return true;
}
