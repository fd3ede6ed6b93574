/* A few numbers for each of many actors, on every tick. They are kept in reels, each of which
 * starts with every actor's and goes on with those that change, so showing any tick takes the
 * reading of one reel. An actor whose first number is 0 is absent, as all are at first. */
#pragma once

#include "viewer/model/scratch.h"

typedef struct {
    scratch *store;
    sqlite3_stmt *put_reel, *get_reel;
    size_t width; /* How many numbers an actor has. */
    id_list now;  /* By actor. */
    uint64_t tick, reel_tick;
    id_list filling; /* Rows of the ticks since the reel began, an actor, and its numbers. */
    buffer packed;
} frame_store;

/* `size` is that of a struct of uint32_t, which the next functions take and give. */
void frame_store_init(frame_store *self, scratch *store, const char *table, size_t size);
void frame_store_free(frame_store *self);

/* Ticks must rise. */
void frame_store_begin_tick(frame_store *self, uint64_t tick);
/* It lasts until the next call. */
NEVER_NULL const void *frame_store_get(frame_store *self, uint32_t actor);
/* Returns whether that is a change. */
bool frame_store_set(frame_store *self, uint32_t actor, const void *value);

/* Plays a frame store forwards. Set `shown`, and zero the rest. The frame store must not grow
 * meanwhile. */
typedef struct {
    frame_store *shown;
    id_list now;
    id_list changed; /* By the latest winding, in rising order; at first, all who are there. */
    VEC(bool) is_changed;
    id_list unpacked;
    const id_list *playing;
    uint64_t reel_tick;
    size_t played;
} projector;

void projector_wind(projector *self, uint64_t tick);
void projector_free(projector *self);

static inline const void *projector_get(const projector *self, uint32_t actor) {
    return self->now.items + actor * self->shown->width;
}
