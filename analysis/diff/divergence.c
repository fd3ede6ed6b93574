#include "analysis/diff/divergence.h"

#include <inttypes.h>

#include "analysis/story/story.h"
#include "analysis/story/turn_words.h"
#include "common/base/text.h"

static bool is_settled(const comparison *self) {
    return self->partings.count > 0 && vec_last(&self->partings)->kind > DIVERGENCE_WORLD;
}

static bool is_wanted(const comparison *self, divergence_kind kind) {
    vec_each (known, &self->partings)
        if (known->kind == kind)
            return false;
    return !is_settled(self);
}

static const char *event_in_words(arena *memory, const Wits__Event *event) {
    return arena_format(memory, "%s%s%s", event->agent, *event->agent ? " " : "",
                        entry_in_words(memory, &(story_entry){.event = event}));
}

static const char *in_words(arena *memory, divergence_kind kind, const char *agent,
                            const void *message) {
    switch (kind) {
    case DIVERGENCE_PERCEPT:
        return arena_format(memory, "%s %s", agent,
                            message ? percept_in_words(memory, message) : "is not woken");
    case DIVERGENCE_DECISION:
        return arena_format(memory, "%s %s", agent, decision_in_words(memory, message));
    case DIVERGENCE_NOTES:
        return arena_format(memory, "%s %s", agent,
                            message ? entry_in_words(memory, &(story_entry){.note = message})
                                    : "notes nothing more");
    case DIVERGENCE_LAST_STATE: {
        const Wits__Thing *thing = message;
        return thing ? arena_format(memory, "%s ends in %s", thing->name,
                                    thing->n_inside ? thing->inside[0] : thing->place)
                     : "there is nothing more";
    }
    default:
        return message ? event_in_words(memory, message) : "nothing more happens";
    }
}

/* Either message may be NULL, where one run has nothing. */
static void compare_messages(comparison *self, divergence_kind kind, const char *agent,
                             const void *left, const void *right) {
    mismatch field = {0};
    if (!is_wanted(self, kind) ||
        (left && right && !mismatch_find(&self->memory, left, right, &field)))
        return;
    arena *memory = &self->memory;
    vec_push(&self->partings, (divergence){kind,
                                           self->runs[0].now.tick,
                                           arena_text(memory, agent),
                                           {in_words(memory, kind, agent, left),
                                            in_words(memory, kind, agent, right)},
                                           field});
}

static const void *item_or_null(const message_list *list, size_t i) {
    return i < list->count ? list->items[i] : NULL;
}

static bool has_event_of(const message_list *events, size_t from, const char *agent) {
    for (size_t i = from; i < events->count; i++)
        if (text_equal(((const Wits__Event *)events->items[i])->agent, agent))
            return true;
    return false;
}

static void compare_events(comparison *self, divergence_kind kind, const message_list *left,
                           const message_list *right) {
    for (size_t i = 0; i < MAX(left->count, right->count) && !is_settled(self); i++) {
        const Wits__Event *ours = item_or_null(left, i);
        const Wits__Event *theirs = item_or_null(right, i);
        /* When the events are of two agents, one is extra, and the other has merely moved up. */
        if (ours && theirs && !text_equal(ours->agent, theirs->agent)) {
            if (!has_event_of(right, i, ours->agent))
                theirs = NULL;
            else if (!has_event_of(left, i, theirs->agent))
                ours = NULL;
        }
        /* An earlier release, or another world, does not say what an effect set. */
        if (ours && theirs && !(ours->cause && theirs->cause))
            ((Wits__Event *)ours)->cause = ((Wits__Event *)theirs)->cause = NULL;
        if (ours || theirs)
            compare_messages(self, kind, (ours ? ours : theirs)->agent, ours, theirs);
    }
}

static void compare_percepts(comparison *self, const char *agent, const slice pieces[2]) {
    const Wits__Percept *percepts[2];
    for (size_t side = 0; side < 2; side++)
        percepts[side] =
            pieces[side].bytes ? wire_decode(&self->scratch, percept, pieces[side]) : NULL;
    compare_messages(self, DIVERGENCE_PERCEPT, agent, percepts[0], percepts[1]);
}

static void compare_decisions(comparison *self, const char *agent, const slice pieces[2]) {
    Wits__Decision deeds[] = {WITS__DECISION__INIT, WITS__DECISION__INIT};
    size_t note_counts[2];
    for (size_t side = 0; side < 2; side++) {
        const Wits__Decision *decision = wire_decode(&self->scratch, decision, pieces[side]);
        if (decision)
            deeds[side] = *decision;
        note_counts[side] = deeds[side].n_notes;
        deeds[side].n_notes = 0;
    }
    compare_messages(self, DIVERGENCE_DECISION, agent, &deeds[0], &deeds[1]);
    for (size_t i = 0; i < MAX(note_counts[0], note_counts[1]); i++)
        compare_messages(self, DIVERGENCE_NOTES, agent,
                         i < note_counts[0] ? deeds[0].notes[i] : NULL,
                         i < note_counts[1] ? deeds[1].notes[i] : NULL);
}

/* Its number in the other run, or NONE. */
static uint32_t counterpart(const comparison *self, size_t side, uint32_t agent) {
    return census_find(&self->runs[!side].agents, census_name(&self->runs[side].agents, agent));
}

/* Agents are matched by name, as their numbers shift when one run has more of them. */
static void compare_pieces(comparison *self, const agent_pieces *left, const agent_pieces *right,
                           void (*compare)(comparison *, const char *, const slice[2])) {
    const agent_pieces *sides[] = {left, right};
    size_t next[] = {0, 0};
    while (!is_settled(self) && (next[0] < left->agents.count || next[1] < right->agents.count)) {
        size_t side =
            next[0] == left->agents.count ||
            (next[1] < right->agents.count &&
             counterpart(self, 1, right->agents.items[next[1]]) < left->agents.items[next[0]]);
        uint32_t agent = sides[side]->agents.items[next[side]++];
        slice pieces[2];
        pieces[side] = agent_piece(sides[side], agent);
        pieces[!side] = agent_piece(sides[!side], counterpart(self, side, agent));
        if (pieces[!side].bytes && slice_equal(pieces[0], pieces[1]))
            continue;
        arena_reset(&self->scratch);
        compare(self, census_name(&self->runs[side].agents, agent), pieces);
    }
}

static void compare_changes(comparison *self, const moment *left, const moment *right) {
    if (!is_wanted(self, DIVERGENCE_WORLD) ||
        slice_equal(buffer_slice(&left->changes), buffer_slice(&right->changes)))
        return;
    divergence found = {
        DIVERGENCE_WORLD, left->tick, "", {"the world starts one way", "it starts another"}, {0}};
    if (left->tick > 0) {
        found.words[0] = left->changes.count ? "the world changes" : "the world stays as it was";
        found.words[1] = !right->changes.count ? "the world stays as it was"
                         : left->changes.count ? "it changes in another way"
                                               : "the world changes";
    }
    vec_push(&self->partings, found);
}

static const char *how_it_goes_on(arena *memory, const moment_reader *run, bool goes_further) {
    if (goes_further)
        return "it goes further";
    return arena_format(memory, "it %s after %" PRIu64 " tick%s",
                        run->has_finished ? "ends" : "breaks off", run->ticks,
                        text_plural(run->ticks));
}

static int progress_of(const moment_reader *run) {
    return run->now.is_decided ? 3 : run->now.is_whole + (run->now.is_whole && run->has_finished);
}

static void compare_ends(comparison *self) {
    const moment_reader *runs = self->runs;
    int lead = progress_of(&runs[0]) - progress_of(&runs[1]);
    if (lead != 0 && is_wanted(self, DIVERGENCE_LENGTH))
        vec_push(&self->partings, (divergence){DIVERGENCE_LENGTH,
                                               runs[lead < 0].now.tick,
                                               "",
                                               {how_it_goes_on(&self->memory, &runs[0], lead > 0),
                                                how_it_goes_on(&self->memory, &runs[1], lead < 0)},
                                               {0}});
    const message_list *left = &runs[0].now.last_state;
    const message_list *right = &runs[1].now.last_state;
    for (size_t i = 0; runs[0].has_finished && i < MAX(left->count, right->count); i++)
        compare_messages(self, DIVERGENCE_LAST_STATE, "", item_or_null(left, i),
                         item_or_null(right, i));
}

static void compare_hashes(comparison *self, const moment *left, const moment *right) {
    if (is_wanted(self, DIVERGENCE_PERCEPT) &&
        !slice_equal(buffer_slice(&left->percept_hashes), buffer_slice(&right->percept_hashes)))
        vec_push(&self->partings, (divergence){DIVERGENCE_PERCEPT,
                                               left->tick,
                                               "some agent",
                                               {"the journal has only a hash of so many percepts",
                                                "the hash is another"},
                                               {0}});
}

static void compare_moments(comparison *self) {
    const moment *left = &self->runs[0].now;
    const moment *right = &self->runs[1].now;
    if (left->is_whole && right->is_whole) {
        compare_events(self, DIVERGENCE_EVENT, &left->events, &right->events);
        if (left->lacks_percepts || right->lacks_percepts)
            compare_hashes(self, left, right);
        else
            compare_pieces(self, &left->percepts, &right->percepts, compare_percepts);
        compare_changes(self, left, right);
    }
    if (left->is_decided && right->is_decided) {
        compare_events(self, DIVERGENCE_MAIL, &left->post, &right->post);
        compare_pieces(self, &left->decisions, &right->decisions, compare_decisions);
    } else {
        compare_ends(self);
    }
}

bool comparison_make(comparison *self, const char *const folders[2], error *err) {
    *self = (comparison){0};
    moment_reader *runs = self->runs;
    if (!moment_reader_open(&runs[0], folders[0], err) ||
        !moment_reader_open(&runs[1], folders[1], err))
        return false;

    do {
        if (!moment_reader_next(&runs[0], err) || !moment_reader_next(&runs[1], err))
            return false;
        if (!is_settled(self))
            compare_moments(self);
    } while (runs[0].now.is_decided || runs[1].now.is_decided);
    return true;
}

void comparison_free(comparison *self) {
    for (size_t side = 0; side < 2; side++)
        moment_reader_close(&self->runs[side]);
    vec_free(&self->partings);
    arena_free(&self->memory);
    arena_free(&self->scratch);
}
