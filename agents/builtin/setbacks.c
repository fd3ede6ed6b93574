/* Actions that have failed. Each wait before another try is twice as long as the one before. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

enum { MOST_TRIES = 4, LONGEST_WAIT = 1024, MOST_KEPT = 64 };
/* A turn is worth waiting for, and soon gone. */
enum { MOST_TRIES_FOR_A_TURN = 16, LONGEST_WAIT_FOR_A_TURN = 64 };

setback *setback_find(const mind *self, const char *verb, const char *target, const char *other) {
    vec_each (each, &self->way.setbacks)
        if (text_equal(each->verb, verb) && text_equal(each->target, target) &&
            text_equal(each->other, other) &&
            (each->place == NONE || each->place == self->memory.here))
            return each;
    return NULL;
}

bool setback_holds(const mind *self, const setback *which) {
    return which->until > wits_tick(self->agent);
}

bool setback_is_final(const mind *self, const setback *which) {
    return setback_holds(self, which) &&
           which->count >= (which->cause == FAILURE_FULL ? MOST_TRIES_FOR_A_TURN : MOST_TRIES);
}

static void drop(hindrance *way, setback *which) {
    free(which->verb);
    free(which->target);
    free(which->other);
    free(which->reason);
    memmove(which, which + 1,
            (size_t)(way->setbacks.items + --way->setbacks.count - which) * sizeof *which);
}

static void count_failure(mind *self, setback *known) {
    const deed *ended = &self->doing;
    if (!known) {
        if (self->way.setbacks.count == MOST_KEPT)
            drop(&self->way, self->way.setbacks.items);
        vec_push(&self->way.setbacks,
                 (setback){memory_copy_text(ended->verb), memory_copy_text(ended->target),
                           memory_copy_text(ended->other)});
        known = vec_last(&self->way.setbacks);
    }
    bool is_local =
        !*ended->target || ended->cause == FAILURE_NOT_HERE || ended->cause == FAILURE_NO_WAY_THERE;
    uint64_t wait = (uint64_t)2 << MIN(known->count, MOST_TRIES_FOR_A_TURN);
    text_replace(&known->reason, ended->reason);
    known->place = is_local ? self->memory.here : NONE;
    known->cause = ended->cause;
    known->count++;
    known->failed_at = wits_tick(self->agent);
    known->until = wits_tick(self->agent) +
                   MIN(wait, ended->cause == FAILURE_FULL ? LONGEST_WAIT_FOR_A_TURN : LONGEST_WAIT);
    known->closed_place = known->closed_door = NONE;
    uint32_t thing = names_find(&self->memory.thing_names, ended->target);
    known->note = thing == NONE ? 0 : self->memory.things.items[thing].note;
}

void setbacks_take_outcome(mind *self) {
    const deed *ended = &self->doing;
    setback *known = setback_find(self, ended->verb, ended->target, ended->other);
    if (ended->state == DEED_FAILED) {
        if (!text_equal(ended->verb, "say")) /* The words are out before it could wait. */
            count_failure(self, known);
        return;
    }
    if (known)
        drop(&self->way, known);
    /* Having changed something itself, it has reason to expect otherwise. */
    vec_each (each, &self->way.setbacks)
        if (each->cause != FAILURE_FULL &&
            !text_is_among(ended->verb,
                           WORDS("go", "wait", "say", "look", "search", "inspect", "point")))
            each->until = 0;
}

void setbacks_perceive(mind *self, const Wits__Percept *percept) {
    const atlas *memory = &self->memory;
    vec_each (each, &self->way.setbacks) {
        uint32_t thing = names_find(&memory->thing_names, each->target);
        uint32_t person = names_find(&memory->person_names, each->target);
        const thing_memory *known = thing == NONE ? NULL : &memory->things.items[thing];
        bool has_changed = known && known->place != NONE && known->note != each->note &&
                           known->seen_at == memory->now && !percept->outcome;
        bool has_come = percept->company && person != NONE &&
                        memory->people.items[person].in_sight && each->place != NONE;
        each->note = known ? known->note : 0;
        each->until = has_changed || has_come ? 0 : each->until;
    }
}

void way_forget(mind *self) {
    hindrance *way = &self->way;
    vec_each (place, &way->barred)
        self->memory.places.items[*place].unreachable = false;
    self->memory.edition += way->barred.count;
    while (way->setbacks.count > 0)
        drop(way, vec_last(&way->setbacks));
    vec_each (each, &way->dead_ends)
        free(each->reason);
    vec_free(&way->barred);
    vec_free(&way->setbacks);
    vec_free(&way->dead_ends);
}
