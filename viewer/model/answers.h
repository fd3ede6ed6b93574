/* What a page can learn of a recording, as docs/viewer-routes.md describes it. The server and the
 * report both use these. The caller owns each result. */
#pragma once

#include "analysis/minds/ledger.h"
#include "viewer/model/recording.h"

/* answers.c */
json_t *answer_status(const recording *run);
json_t *answer_run(const recording *run);
json_t *answer_entries(recording *run, catalogue_search search);
json_t *answer_moments(recording *run);
json_t *numbered_entry_to_json(uint64_t number, const story_entry *entry);

/* scenes.c */
typedef struct {
    uint64_t tick, count, every;
    size_t most_rows; /* It stops once the frames after the first have as many. */
} scene_range;

json_t *answer_frames(recording *run, scene_range range);
json_t *answer_scene(recording *run, scene_range range);

/* mind_view.c: one agent's mind, from its notes. Set `expected` and `agent`, and zero the rest. */
typedef struct {
    priors *expected;
    const char *agent;
    ledger *beliefs;
    json_t *guesses, *intent;
} mind_view;

/* The kinds of entry that it needs. */
#define MIND_VIEW_KINDS \
    "classify", "start", "done", "give_up", "put_off", "lesson", "learn", "inherit", "forget", \
        "note.place", "note.thing", "note.gone", "note.rates", "note.match", "note.concepts", \
        "note.affordance", "note.hearsay", "note.faded"

void mind_view_add(mind_view *self, const story_entry *entry);
json_t *mind_view_to_json(mind_view *self);
void mind_view_free(mind_view *self);

json_t *answer_mind(recording *run, uint32_t agent, uint64_t tick);

/* history.c: sets `is_thinned` if the mind changed on more ticks than `most`. */
json_t *mind_history(recording *run, uint32_t agent, uint64_t most, bool *is_thinned);

/* regularities.c: NULL past a limit. */
json_t *answer_concepts(recording *run, uint32_t agent, uint64_t tick, error *err);
