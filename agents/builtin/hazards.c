/* Places and things that have harmed the agent. It keeps away until it sees that the cause has
 * gone, or until a while has passed, which grows each time that it is wrong. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"
#include "common/wire/sensations.h"

enum { FIRST_WAIT = 30, GROWTH = 4, LONGEST_WAIT = 10000, MOST_KEPT = 64 };

static uint64_t wait_for(const hazard *which) {
    uint64_t wait = FIRST_WAIT;
    for (unsigned i = 1; i < which->count && wait < LONGEST_WAIT; i++)
        wait *= GROWTH;
    return MIN(wait, LONGEST_WAIT);
}

bool hazard_holds(const mind *self, const hazard *which) {
    return which->is_here || which->until > wits_tick(self->agent);
}

static void drop(hindrance *way, hazard *which) {
    free(which->what);
    memmove(which, which + 1,
            (size_t)(way->hazards.items + --way->hazards.count - which) * sizeof *which);
}

void hazard_add(mind *self, uint32_t place, uint32_t thing, const char *what) {
    hazard *known = NULL;
    vec_each (each, &self->way.hazards)
        known = each->place == place && (place != NONE || each->thing == thing) ? each : known;
    if (known && known->is_here)
        return;
    if (!known) {
        if (self->way.hazards.count == MOST_KEPT)
            drop(&self->way, self->way.hazards.items);
        vec_push(&self->way.hazards, (hazard){place});
        known = vec_last(&self->way.hazards);
    }
    known->thing = thing;
    known->count++;
    known->until = wits_tick(self->agent) + wait_for(known);
    known->is_here = place == self->memory.here;
    text_replace(&known->what, what);
    if (place == NONE)
        return; /* What it has learned of the thing is noted already. */
    Wits__Note *note = NOTE(&self->memory.notes, REMARK, SEEN);
    note->remark = wire_text(mind_phrase(self, "it will avoid %s, because of %s",
                                         atlas_place_name(&self->memory, place), what));
    known->note = note->id;
    for (size_t depth = 0; intention_at(self, depth); depth++)
        intention_at(self, depth)->harms++;
}

/* NULL if it avoids none of them. */
static const char *harm_among(mind *self, Wits__Sensation *const *felt, size_t count) {
    const Wits__Temperament *given = mind_temperament(self);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < given->n_avoids; k++)
            if (compare_wire_sensations(&felt[i], &given->avoids[k]) == 0)
                return mind_phrase(self, "%s %s", felt[i]->stream, felt[i]->token);
    return NULL;
}

static void take_sensing(mind *self, const Wits__Sensing *news, uint32_t left) {
    /* A harm from its own body was the place's doing, if it ends at the door. */
    const char *relief = left != NONE && left != self->memory.here
                             ? harm_among(self, news->stopped, news->n_stopped)
                             : NULL;
    if (relief)
        hazard_add(self, left, NONE, relief);
    for (size_t i = 0; i < news->n_stimuli; i++) {
        const Wits__Stimulus *stimulus = news->stimuli[i];
        const char *harm = harm_among(self, stimulus->sensations, stimulus->n_sensations);
        uint32_t thing = names_find(&self->memory.thing_names, stimulus->thing);
        bool is_from_afar = passive_sense_named(stimulus->action) < PASSIVE_SENSES;
        bool goes_along = thing != NONE && (id_list_has(&self->memory.carried, thing) ||
                                            atlas_is_with_another(&self->memory, thing));
        if (harm && is_from_afar && !goes_along)
            hazard_add(self, self->memory.here, thing, harm);
        else if (harm && thing != NONE)
            hazard_add(self, NONE, thing, harm);
    }
}

static bool has_passed(const mind *self, const hazard *which) {
    if (which->place != NONE && which->thing != NONE &&
        atlas_place_of(&self->memory, which->thing) != which->place)
        return true;
    return !which->is_here && wits_tick(self->agent) > which->until + GROWTH * wait_for(which);
}

void hazards_perceive(mind *self, const Wits__Percept *percept, uint32_t left) {
    if (percept->sensing)
        take_sensing(self, percept->sensing, left);
    for (size_t i = self->way.hazards.count; i-- > 0;) {
        hazard *each = &self->way.hazards.items[i];
        if (each->is_here && each->place != self->memory.here) {
            each->is_here = false;
            each->until = wits_tick(self->agent) + wait_for(each);
        }
        if (has_passed(self, each))
            drop(&self->way, each);
    }
}

bool mind_shuns_thing(const mind *self, uint32_t thing) {
    vec_each (each, &self->way.hazards)
        if (each->place == NONE && each->thing == thing && hazard_holds(self, each))
            return true;
    return false;
}

bool mind_is_in_harm(mind *self) {
    const Wits__Temperament *given = mind_temperament(self);
    vec_each (each, &self->way.hazards)
        if (each->is_here && self->senses &&
            sensorium_count_felt(self->senses, given->avoids, given->n_avoids) > 0)
            return true;
    return false;
}
