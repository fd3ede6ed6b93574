/* Where every agent and object is, on every tick. It is kept in reels, each of which starts with
 * all poses and goes on with those that change, so showing any tick takes the reading of one reel.
 */
#pragma once

#include "cli/view/scratch.h"
#include "common/names.h"

/* All zeroes is a pose out of the world. Texts go by their number among the film's words. */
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
} film_row;

typedef VEC(film_row) reel;

typedef struct {
    scratch *store;
    sqlite3_stmt *put_reel, *get_reel;
    names words; /* The first is empty. */
    VEC(pose) now;
    uint64_t tick, reel_tick;
    reel filling;
    buffer packed;
} film;

void film_init(film *self, scratch *store);
void film_free(film *self);

/* Ticks must rise. */
void film_begin_tick(film *self, uint64_t tick);
pose film_pose(film *self, uint32_t actor);
void film_set_pose(film *self, uint32_t actor, pose taken);

/* A text's number. It is `likely` more often than not, which saves a search. */
uint32_t film_word(film *self, const char *text, uint32_t likely);

/* Plays a film forwards. Set `shown`, and zero the rest. The film must not grow meanwhile. */
typedef struct {
    film *shown;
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
