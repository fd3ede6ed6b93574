/* The atlas's memory of things: where each was seen, and finding one gone. */
#include "agents/minds/places/atlas_parts.h"

#include "common/base/text.h"

/* A carrier is the outermost of the things around it. */
static const char *outermost_around(const Wits__Thing *thing) {
    return thing->n_inside ? thing->inside[thing->n_inside - 1] : "";
}

static bool is_carried(const atlas *self, const Wits__Thing *thing) {
    return text_equal(outermost_around(thing), self->own_name);
}

bool atlas_holds(const atlas *self, uint32_t thing) {
    return self->things.items[thing].place != NONE &&
           text_equal(self->things.items[thing].seen->held_by, self->own_name);
}

uint32_t atlas_place_of(const atlas *self, uint32_t thing) {
    const thing_memory *known = &self->things.items[thing];
    return known->place != NONE && is_carried(self, known->seen) ? self->here : known->place;
}

bool atlas_is_with_another(const atlas *self, uint32_t thing) {
    const Wits__Thing *seen = self->things.items[thing].seen;
    return !is_carried(self, seen) &&
           (*seen->held_by || (seen->n_inside > 0 &&
                               names_find(&self->person_names, outermost_around(seen)) != NONE));
}

uint32_t atlas_closed_around(const atlas *self, uint32_t thing) {
    const Wits__Thing *seen = self->things.items[thing].seen;
    for (size_t i = seen->n_inside; i-- > 0;) {
        uint32_t container = names_find(&self->thing_names, seen->inside[i]);
        if (container != NONE && self->things.items[container].seen->lid == WITS__LID__LID_CLOSED)
            return container;
    }
    return NONE;
}

const lock_memory *atlas_lock_on(const atlas *self, uint32_t thing) {
    vec_each (lock, &self->locks)
        if (lock->thing == thing && self->things.items[thing].seen->lid == WITS__LID__LID_CLOSED)
            return lock;
    return NULL;
}

bool atlas_holds_key(const atlas *self, const lock_memory *lock) {
    commonsense *sense = self->rates.sense;
    vec_each (thing, &self->carried)
        if (atlas_holds(self, *thing) &&
            (text_equal(atlas_thing_name(self, *thing), lock->key) ||
             (lock->is_type && commonsense_is_a(sense, self->things.items[*thing].type,
                                                commonsense_thing(sense, lock->key)))))
            return true;
    return false;
}

static void remember_lock(atlas *self, const Wits__Outcome *outcome) {
    uint32_t thing = names_find(&self->thing_names, outcome->target);
    if (thing == NONE || atlas_lock_on(self, thing))
        return;
    Wits__Note *note = NOTE(&self->notes, REMARK, SEEN);
    note->remark = arena_format(self->notes.memory, "%s is locked, and takes %s", outcome->target,
                                outcome->key);
    vec_push(&self->locks, (lock_memory){thing, memory_copy_text(outcome->key),
                                         outcome->key_is_type != 0, note->id});
    self->edition++;
}

static id_list *list_holding(atlas *self, const thing_memory *known) {
    return is_carried(self, known->seen) ? &self->carried
                                         : &place_inside(&self->places.items[known->place])->things;
}

void atlas_lose_track(atlas *self, uint32_t thing) {
    thing_memory *known = &self->things.items[thing];
    if (known->place == NONE)
        return;
    id_list_remove(list_holding(self, known), thing);
    known->place = NONE;
    self->edition++;
    Wits__Note *note = NOTE(&self->notes, GONE, SEEN);
    note->gone = wire_text(atlas_thing_name(self, thing));
    notebook_add_cause(&self->notes, note, known->note);
    known->note = note->id;
}

void atlas_forget(atlas *self, uint64_t span, moment in_use_since) {
    for (uint32_t thing = 0; thing < self->things.count; thing++) {
        thing_memory *known = &self->things.items[thing];
        if (known->place == NONE || atlas_place_of(self, thing) == self->here ||
            known->seen_at >= in_use_since ||
            (self->now - known->seen_at) / known->sightings <= span)
            continue;
        id_list_remove(list_holding(self, known), thing);
        self->places.items[known->place].has_faded = true;
        self->edition++;
        Wits__Note *note = NOTE(&self->notes, FADED, REASONED);
        note->faded = wire_text(atlas_thing_name(self, thing));
        notebook_add_cause(&self->notes, note, known->note);
        *known = (thing_memory){known->seen, known->type, .place = NONE, .note = note->id};
    }
}

/* What a sighting missed is taken to be as before, unless the thing has moved since. */
static void fill_in_from(Wits__Thing *now, const Wits__Thing *before, bool was_carried) {
    if (now->type_unseen) {
        now->type = before->type;
        now->type_unseen = before->type_unseen;
    }
    if (!point_equal(point_from_wire(now->position), point_from_wire(before->position)))
        return;
    if (now->color_unseen) {
        now->color = before->color;
        now->color_unseen = before->color_unseen;
    }
    if (now->whereabouts_unseen && !was_carried) {
        now->on = before->on;
        now->inside = before->inside;
        now->n_inside = before->n_inside;
        now->whereabouts_unseen = before->whereabouts_unseen;
    }
}

/* Replaces the remembered description, unless the new one says the same. Returns whether it did. */
static bool replace_description(const atlas *self, thing_memory *known, const Wits__Thing *seen) {
    Wits__Thing merged = *seen;
    if (known->seen && !seen->inspected) {
        fill_in_from(&merged, known->seen, *known->seen->held_by || is_carried(self, known->seen));
        merged.inspected = known->seen->inspected;
        merged.attributes = known->seen->attributes;
        merged.n_attributes = known->seen->n_attributes;
    }
    return stock_keep_thing(self->common, &known->seen, &merged);
}

void atlas_see_thing(atlas *self, const Wits__Thing *seen, uint32_t place) {
    uint32_t thing = names_add(&self->thing_names, seen->name);
    bool is_first_sight = thing == self->things.count;
    if (is_first_sight)
        vec_push(&self->things, (thing_memory){.place = NONE});
    thing_memory *known = &self->things.items[thing];
    bool was_lost = known->place == NONE;
    bool changes_list = was_lost || known->place != place ||
                        is_carried(self, known->seen) != is_carried(self, seen);
    if (changes_list && !was_lost)
        id_list_remove(list_holding(self, known), thing);
    bool news = replace_description(self, known, seen) || was_lost;
    self->has_seen_nesting |= known->seen->n_inside > 0;
    known->type = commonsense_thing(self->rates.sense, known->seen->type);
    uint32_t visit = self->places.items[place].visits;
    known->sightings += known->place != place || known->last_visit != visit;
    known->last_visit = visit;
    known->place = place;
    known->seen_at = self->now;
    if (seen->inspected)
        known->inspected = self->now;
    if (changes_list)
        vec_push(list_holding(self, known), thing);
    if (!news)
        return;
    Wits__Note *note = NOTE(&self->notes, THING, SEEN);
    /* The percept outlasts the note, but what is remembered may be replaced within this step. */
    note->thing = is_first_sight ? arena_copy(self->notes.memory, seen, sizeof *seen)
                                 : wire_copy(self->notes.memory, &known->seen->base);
    known->note = note->id;
}

/* What a closed lid hides is still believed to be under it, so long as the container is there. */
static bool could_be_hidden(const atlas *self, uint32_t thing) {
    uint32_t container = atlas_closed_around(self, thing);
    return container != NONE && self->things.items[container].place != NONE;
}

static void correct_by_survey(atlas *self) {
    place_memory *room = &self->places.items[self->here];
    place_inside(room)->surveyed = self->now;
    room->has_faded = false;
    for (size_t i = room->inside->things.count; i-- > 0;) {
        uint32_t thing = room->inside->things.items[i];
        uint32_t carrier =
            names_find(&self->person_names, outermost_around(self->things.items[thing].seen));
        if (carrier != NONE && self->people.items[carrier].in_sight)
            continue; /* A survey leaves hands out. */
        uint32_t container = atlas_closed_around(self, thing);
        const thing_memory *evidence = &self->things.items[container == NONE ? thing : container];
        if (evidence->seen_at != self->now)
            atlas_lose_track(self, thing);
        else if (self->things.items[thing].seen->lid == WITS__LID__LID_OPEN && container == NONE)
            self->things.items[thing].looked_into = self->now;
    }
}

/* Whether the place may now hold things that its last survey did not show: someone else has opened
 * a lid, or a glance finds something that was not there. */
static bool outdates_survey(const atlas *self, const Wits__Percept *percept,
                            const Wits__Thing *seen) {
    uint32_t thing = names_find(&self->thing_names, seen->name);
    if (thing == NONE || atlas_place_of(self, thing) != self->here)
        return percept->survey == WITS__SURVEY__SURVEY_GLANCE;
    const Wits__Outcome *outcome = percept->outcome;
    bool is_own_doing = outcome && outcome->succeeded && text_equal(outcome->verb, "open") &&
                        text_equal(outcome->target, seen->name);
    return self->things.items[thing].seen->lid == WITS__LID__LID_CLOSED &&
           seen->lid == WITS__LID__LID_OPEN && !is_own_doing;
}

void atlas_remember(atlas *self, const Wits__Percept *percept) {
    bool new_evidence = false;
    for (size_t i = 0; i < percept->n_things; i++) {
        const Wits__Thing *seen = percept->things[i];
        if (outdates_survey(self, percept, seen))
            place_inside(&self->places.items[self->here])->surveyed = 0;
        bool was_brought = id_list_has(&self->carried, names_find(&self->thing_names, seen->name));
        atlas_see_thing(self, seen, self->here);
        /* Its doors, and what agents carry into it, say nothing about a room. */
        uint32_t thing = names_find(&self->thing_names, seen->name);
        if (*self->things.items[thing].seen->type && !*seen->beyond && !was_brought &&
            !is_carried(self, seen) && !atlas_is_with_another(self, thing))
            new_evidence |= atlas_tally(self, self->things.items[thing].type);
    }
    for (size_t i = 0; i < percept->n_gone; i++) {
        uint32_t thing = names_find(&self->thing_names, percept->gone[i]);
        if (thing != NONE && !could_be_hidden(self, thing))
            atlas_lose_track(self, thing);
    }
    if (percept->outcome && *percept->outcome->key)
        remember_lock(self, percept->outcome);
    if (percept->survey == WITS__SURVEY__SURVEY_COMPLETE) {
        const place_memory *room = &self->places.items[self->here];
        /* What the room turns out to lack is evidence too. */
        new_evidence |= !room->inside->surveyed && room->inside->tallies.count > 0 &&
                        self->rates.rule == RULE_BALANCED &&
                        !commonsense_is_dated(self->rates.sense);
        correct_by_survey(self);
    }
    if (new_evidence)
        atlas_classify(self, self->here);
    if (percept->n_things > 0 || new_evidence)
        atlas_count_sightings(self, self->here);
}
