/* The log turned round: for each sensation, the stretches of steps in which it was active. */
#pragma once

#include "agents/minds/concepts/experience.h"

typedef struct {
    uint32_t start; /* 0 if it was there from the first step. */
    uint32_t stop;  /* The first step without it; the number of steps if it lasts still. */
    bool on_beat;   /* Its start kept to a rhythm, its own or its stream's. */
} episode;

typedef VEC(episode) episode_list;

typedef struct {
    VEC(episode_list) of_sensation;
    VEC(id_list) of_stream; /* The steps at which it changed. */
    VEC(log_entry) onsets;  /* Every start after step 0, in order of time. */
} history;

history history_of(const experience *lived);
void history_free(history *self);

/* Without one at step 0, which is no start. */
size_t episodes_started(const episode_list *self);

/* Walks the pairs of episodes in which the follower starts `lag` steps after the leader:
 * for (episode_match each = {leaders, followers, lag}; episode_match_next(&each);) */
typedef struct {
    const episode_list *leaders, *followers;
    uint32_t lag;
    const episode *leader, *follower;
    size_t next_leader, next_follower;
} episode_match;

bool episode_match_next(episode_match *self);
