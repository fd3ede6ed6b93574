/* Where every agent and object is, on every tick. It is kept in reels, each of which starts with
 * all poses and goes on with those that change, so showing any tick takes the reading of one reel.
 */
#pragma once

#include "common/base/names.h"
#include "viewer/model/scratch.h"

/* All zeroes is a pose out of the world. Texts go by their number among the frame store's words. */
typedef struct {
    uint32_t place; /* Its number, plus one. */
    int32_t x, y,
        z;          /* From the place's corner, which a foreign world may turn out to have moved. */
    uint32_t state; /* An object's, or an agent's verb. */
    uint32_t relation, holder, color, lid;
} pose;

typedef struct {
    uint32_t moment; /* Ticks since the reel began. */
    uint32_t actor;  /* Agents come first, and then objects. */
    pose taken;
} frame_store_row;

typedef VEC(frame_store_row) reel;

typedef struct {
    scratch *store;
    sqlite3_stmt *put_reel, *get_reel;
    names words; /* The first is empty. */
    VEC(pose) now;
    uint64_t tick, reel_tick;
    reel filling;
    buffer packed;
} frame_store;

void frame_store_init(frame_store *self, scratch *store);
void frame_store_free(frame_store *self);

/* Ticks must rise. */
void frame_store_begin_tick(frame_store *self, uint64_t tick);
pose frame_store_pose(frame_store *self, uint32_t actor);
void frame_store_set_pose(frame_store *self, uint32_t actor, pose taken);

/* A text's number. It is `likely` more often than not, which saves a search. */
uint32_t frame_store_word(frame_store *self, const char *text, uint32_t likely);

/* Plays a frame store forwards. Set `shown`, and zero the rest. The frame store must not grow
 * meanwhile. */
typedef struct {
    frame_store *shown;
    VEC(pose) now;
    id_list changed; /* By the latest winding, in rising order; at first, all who are there. */
    VEC(bool) is_changed;
    reel unpacked;
    const reel *playing;
    uint64_t reel_tick;
    size_t played;
} projector;

void projector_wind(projector *self, uint64_t tick);
void projector_free(projector *self);
