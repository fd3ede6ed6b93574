/* What an engine says of its level, and the scenario that this makes of a file. */
#pragma once

#include "runner/loading/loading.h"
#include "wits/game.h"

typedef enum { LEVEL_PLACE, LEVEL_DOOR, LEVEL_THING, LEVEL_CHARACTER, LEVEL_PLAYER } level_kind;

typedef struct {
    level_kind kind;
    const char *name;
    const char *in; /* For a door, the place on its other side. */
    const wits_vector *at;
    double width, depth; /* Of a place. */
    const char *more;
} level_part;

/* All zeroes is an empty level. */
typedef struct {
    VEC(struct level_entry) entries;
    text_list settings;
    arena memory;
} level;

bool level_add(level *self, const level_part *part, error *err);
bool level_set(level *self, const char *setting, error *err);
void level_free(level *self);

/* The level must outlive the scenario. Call scenario_unload in any case. */
bool level_load(const level *self, const char *path, const char *knowledge, loaded_scenario *out,
                error *err);

/* Everyone else who is not built in takes time to think, and so holds up no tick. */
static inline bool cohort_is_of_players(const cohort_spec *self) {
    const Wits__Profile *profile = self->seats->profile;
    return self->is_open && profile->thinks == 0 && !profile->thinks_freely;
}

/* To the nearest millimetre. */
bool point_from_vector(point *out, wits_vector metres, error *err);
/* That it is UTF-8 of at most so many bytes. `what` names it in the error. */
bool check_text(const char *text, size_t most, const char *what, error *err);
