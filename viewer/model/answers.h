/* What a page can learn of a recording, as docs/viewer-routes.md describes it. The server and the
 * report both use these. The caller owns each result. */
#pragma once

#include "viewer/model/recording.h"

/* answers.c */
json_t *answer_status(recording *run);
json_t *answer_run(const recording *run);
json_t *answer_entries(recording *run, catalogue_search search);
json_t *answer_moments(recording *run);
json_t *numbered_entry_to_json(uint64_t number, const story_entry *entry);

/* outcome.c: from the files that a run leaves when it ends. */
/* The expectations that it did not meet. NULL until it has been judged. */
json_t *answer_missed(recording *run);
json_t *answer_measures(recording *run);

/* scenes.c */
typedef struct {
    uint64_t tick, count, every;
    size_t most_rows; /* It stops once the frames after the first have as many. */
} scene_range;

json_t *answer_frames(recording *run, scene_range range);
json_t *answer_scene(recording *run, scene_range range);

/* minds.c */
json_t *answer_mind(recording *run, uint32_t agent, uint64_t tick);

/* Consumes the changes that make the mind of that tick from the one before. Returns whether to go
 * on. */
typedef bool mind_listener(void *context, uint64_t tick, json_t *changes);
/* The first changes are those of tick 0, and have every section. */
void answer_minds(recording *run, uint32_t agent, mind_listener *listen, void *context);

/* regularities.c: NULL past a limit. */
json_t *answer_concepts(recording *run, uint32_t agent, uint64_t tick, error *err);
