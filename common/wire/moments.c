#include "common/wire/moments.h"

#include "common/base/names.h"
#include "common/base/text.h"

#define APPEND_ALL(memory, all, next, field) \
    for (size_t i = 0; i < (next)->n_##field; i++) \
    wire_append(memory, all, field, (next)->field[i])

#define TAKE_LATER(all, next, field) ((all)->field = (next)->field ? (next)->field : (all)->field)

/* By name: how each was last seen, or NULL if it has gone. */
typedef struct {
    names known;
    VEC(Wits__Thing *) latest;
} sightings;

static void sight(sightings *self, const char *name, Wits__Thing *thing) {
    uint32_t index = names_add(&self->known, name);
    vec_extend(&self->latest, (size_t)index + 1);
    self->latest.items[index] = thing;
}

static void sightings_free(sightings *self) {
    names_free(&self->known);
    vec_free(&self->latest);
}

static void keep_what_is_carried(sightings *self, const char *carrier) {
    sightings kept = {0};
    vec_each (thing, &self->latest)
        for (size_t i = 0; *thing && i < (*thing)->n_inside; i++)
            if (text_equal((*thing)->inside[i], carrier))
                sight(&kept, (*thing)->name, *thing);
    sightings_free(self);
    *self = kept;
}

static bool take_out(Wits__Sensation **list, size_t *count, const Wits__Sensation *which) {
    for (size_t i = 0; i < *count; i++) {
        if (text_equal(list[i]->stream, which->stream) &&
            text_equal(list[i]->token, which->token)) {
            memmove((void *)(list + i), (void *)(list + i + 1), (--*count - i) * sizeof *list);
            return true;
        }
    }
    return false;
}

static void add_sensing(arena *memory, Wits__Sensing *all, const Wits__Sensing *next) {
    for (size_t i = 0; i < next->n_stopped; i++)
        if (!take_out(all->started, &all->n_started, next->stopped[i]))
            wire_append(memory, all, stopped, next->stopped[i]);
    for (size_t i = 0; i < next->n_started; i++)
        if (!take_out(all->stopped, &all->n_stopped, next->started[i]))
            wire_append(memory, all, started, next->started[i]);
    APPEND_ALL(memory, all, next, stimuli);
}

static void add_state(Wits__Percept *all, const Wits__Percept *next) {
    if (next->joined)
        *all = (Wits__Percept){.base = all->base,
                               .joined = true,
                               .n_messages = all->n_messages,
                               .messages = all->messages,
                               .n_bounces = all->n_bounces,
                               .bounces = all->bounces};
    if (next->entered) {
        all->survey = WITS__SURVEY__SURVEY_NONE;
        all->here = NULL;
    }
    all->survey = MAX(all->survey, next->survey);
    all->rewards = next->rewards;
    all->n_rewards = next->n_rewards;
    TAKE_LATER(all, next, position);
    TAKE_LATER(all, next, entered);
    TAKE_LATER(all, next, outcome);
    TAKE_LATER(all, next, company);
    TAKE_LATER(all, next, directory);
    TAKE_LATER(all, next, own);
    TAKE_LATER(all, next, here);
    TAKE_LATER(all, next, ties);
    TAKE_LATER(all, next, beyond);
}

static void add_news(arena *memory, Wits__Percept *all, const Wits__Percept *next) {
    APPEND_ALL(memory, all, next, pointings);
    APPEND_ALL(memory, all, next, messages);
    APPEND_ALL(memory, all, next, bounces);
    APPEND_ALL(memory, all, next, deeds);
    APPEND_ALL(memory, all, next, alarms);
    if (!next->sensing)
        return;
    all->sensing = all->sensing ? all->sensing : wire_new(memory, sensing);
    add_sensing(memory, all->sensing, next->sensing);
}

Wits__Percept *moments_merged(arena *memory, Wits__Moment *const *moments, size_t count,
                              uint64_t stale_before, const char *name) {
    Wits__Percept *all = wire_new(memory, percept);
    sightings seen = {0};
    for (size_t m = 0; m < count; m++) {
        Wits__Percept *next = wire_decode(memory, percept, wire_slice(moments[m]->percept));
        if (!next)
            continue; /* From an outside world. The agent has it among the moments, to judge. */
        next->outcome = moments[m]->tick < stale_before ? NULL : next->outcome;
        if (next->entered)
            keep_what_is_carried(&seen, name);
        for (size_t i = 0; i < next->n_things; i++)
            sight(&seen, next->things[i]->name, next->things[i]);
        for (size_t i = 0; i < next->n_gone; i++)
            sight(&seen, next->gone[i], NULL);
        add_state(all, next);
        add_news(memory, all, next);
    }
    for (uint32_t index = 0; index < seen.latest.count; index++) {
        if (seen.latest.items[index])
            wire_append(memory, all, things, seen.latest.items[index]);
        else
            wire_append(memory, all, gone, arena_text(memory, names_text(&seen.known, index)));
    }
    sightings_free(&seen);
    return all;
}
