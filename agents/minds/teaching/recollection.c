#include "agents/minds/teaching/recollection.h"

#include "agents/minds/notes/grounds.h"
#include "agents/minds/places/search.h"
#include "common/base/text.h"
#include "common/logic/scene.h"

/* `looks` is NULL for a plain person. */
static void recall_person(recollection *self, const char *name, uint32_t place,
                          const Wits__Thing *looks) {
    Wits__Thing now = looks ? *looks : (Wits__Thing)WITS__THING__INIT;
    now.name = wire_text(name);
    now.type = *now.type ? now.type : wire_text(AGENT_TYPE);
    now.place = wire_text(place == NONE ? "" : atlas_place_name(self->memory, place));
    scene_add_thing(&self->known, self->words, &now);
}

static void recall_agents(recollection *self) {
    const atlas *memory = self->memory;
    recall_person(self, memory->own_name, memory->here, memory->own);
    for (uint32_t person = 0; person < memory->people.count; person++)
        recall_person(self, names_text(&memory->person_names, person),
                      memory->people.items[person].place, atlas_looks_of(memory, person));
    for (size_t i = 0; memory->ties && i < memory->ties->n_ties; i++) {
        const Wits__Tie *each = memory->ties->ties[i];
        scene_add_fact(&self->known, self->words, each->by, memory->own_name, each->to);
        scene_add_fact(&self->known, self->words, each->by, each->to, memory->own_name);
    }
}

static void recall_thing(recollection *self, uint32_t thing) {
    const thing_memory *known = &self->memory->things.items[thing];
    if (known->place == NONE)
        return;
    Wits__Thing now = *known->seen;
    now.place = wire_text(atlas_place_name(self->memory, atlas_place_of(self->memory, thing)));
    if (known->inspected < self->since)
        now.n_attributes = 0;
    scene_add_thing(&self->known, self->words, &now);
    if (*now.held_by && !text_equal(now.held_by, self->memory->own_name) &&
        names_find(&self->memory->person_names, now.held_by) == NONE)
        recall_person(self, now.held_by, NONE, NULL);
}

static void recall_place(recollection *self, uint32_t place) {
    const atlas *memory = self->memory;
    const place_memory *known = &memory->places.items[place];
    Wits__Thing now = known->inside->seen ? *known->inside->seen : (Wits__Thing)WITS__THING__INIT;
    now.name = wire_text(atlas_place_name(memory, place));
    now.type = wire_text(
        known->type == NONE ? "" : commonsense_kind(memory->rates.sense, known->type).name);
    scene_add_thing(&self->known, self->words, &now);
}

/* A door counts as open unless it was last seen closed. */
static void recall_doors(recollection *self) {
    const atlas *memory = self->memory;
    names closed = {0};
    vec_each (thing, &memory->things) {
        uint32_t beyond = names_find(&memory->place_names, thing->seen->beyond);
        if (beyond != NONE && thing->seen->lid == WITS__LID__LID_CLOSED)
            names_add_pair(&closed, MIN(thing->place, beyond), MAX(thing->place, beyond));
    }
    vec_each (door, &memory->doors.doorways)
        if (names_find_pair(&closed, MIN(door->from, door->to), MAX(door->from, door->to)) == NONE)
            scene_add_fact(&self->known, self->words, LEADS_TO,
                           atlas_place_name(memory, door->from),
                           atlas_place_name(memory, door->to));
    names_free(&closed);
}

void excerpt_free(excerpt *self) {
    vec_free(&self->things);
    vec_free(&self->places);
}

void recollection_init(recollection *self, const atlas *memory, const excerpt *part, symbols *words,
                       moment since) {
    *self = (recollection){memory, part, words, .since = since};
    for (uint32_t i = 0; i < (part ? part->places.count : memory->places.count); i++)
        recall_place(self, part ? part->places.items[i] : i);
    recall_agents(self);
    for (uint32_t i = 0; i < (part ? part->things.count : memory->things.count); i++)
        recall_thing(self, part ? part->things.items[i] : i);
}

void recollection_free(recollection *self) {
    facts_free(&self->known);
    vec_free(&self->to_inspect);
    vec_free(&self->to_survey);
}

void recollection_cite(const recollection *self, const literal *fact, cause_list *out) {
    enum { MOST_CAUSES = 200 };
    const atlas *memory = self->memory;
    commonsense *sense = memory->rates.sense;
    for (uint32_t i = 0; fact->kind == LITERAL_POSITIVE && i < fact->count; i++) {
        if (fact->args[i] == TERM_ANY || out->count >= MOST_CAUSES)
            return;
        uint32_t thing = names_find(&memory->thing_names, symbols_text(self->words, fact->args[i]));
        if (thing == NONE)
            continue;
        const thing_memory *known = &memory->things.items[thing];
        notebook_gather(&memory->notes, out, known->note);
        if (fact->predicate != PREDICATE_TYPE || fact->args[1] == TERM_ANY)
            continue;
        kind category = commonsense_thing(sense, symbols_text(self->words, fact->args[1]));
        notebook_gather(&memory->notes, out,
                        note_is_a(sense, &memory->notes, known->type, category));
        return; /* The second is a type, even if a thing has that name. */
    }
}

model_options recollection_options(recollection *self, const theory *rules) {
    /* An agent must answer within its deadline, so it gets less than a command does. */
    enum { STEP_BUDGET = 10000000 };
    facts_add_classes(&self->known, rules);
    scene_add_time(&self->known, self->words, self->memory->clock, MAX(self->memory->now, 1) - 1,
                   rules);
    if (!self->part && !self->memory->states_no_doors &&
        !theory_defines(rules, symbols_predicate_named(self->words, LEADS_TO, 2)))
        recall_doors(self);
    return (model_options){self->words,    &self->known,
                           rules,          commonsense_taxonomy(self->memory->rates.sense),
                           STEP_BUDGET,    .is_settled = recollection_is_complete,
                           .context = self};
}

static bool was_missed(const Wits__Thing *seen, const char *aspect) {
    if (text_equal(aspect, "type"))
        return seen->type_unseen;
    if (text_equal(aspect, "color"))
        return seen->color_unseen;
    return seen->whereabouts_unseen &&
           (text_equal(aspect, "inside") || text_equal(aspect, "above"));
}

static bool has_seen_aspect(recollection *self, uint32_t thing, uint32_t predicate) {
    const thing_memory *known = &self->memory->things.items[thing];
    if (known->place == NONE)
        return false;
    const char *aspect = symbols_predicate_name(self->words, predicate);
    bool shows_at_a_glance = scene_has_predicate(aspect, symbols_arity(self->words, predicate));
    if (shows_at_a_glance ? !was_missed(known->seen, aspect) : known->inspected >= self->since)
        return true;
    id_list_add(&self->to_inspect, thing);
    return false;
}

static bool has_seen_room(recollection *self, uint32_t place, uint32_t predicate) {
    if (!search_is_exhausted(self->memory, place, self->since)) {
        id_list_add(&self->to_survey, place);
        return false;
    }
    vec_each (thing, &self->memory->places.items[place].inside->things)
        if (!has_seen_aspect(self, *thing, predicate))
            return false;
    vec_each (thing, &self->memory->carried)
        if (!has_seen_aspect(self, *thing, predicate))
            return false;
    return true;
}

static uint32_t room_of(const recollection *self, term named) {
    if (named == TERM_ANY)
        return NONE;
    const char *name = symbols_text(self->words, named);
    uint32_t thing = names_find(&self->memory->thing_names, name);
    if (thing != NONE)
        return atlas_place_of(self->memory, thing);
    return text_equal(name, self->memory->own_name) ? self->memory->here
                                                    : names_find(&self->memory->place_names, name);
}

static bool is_complete_for_any(recollection *self, uint32_t predicate, const term *pattern,
                                uint32_t arity) {
    for (uint32_t i = 1; i < arity && predicate != PREDICATE_TYPE; i++)
        if (room_of(self, pattern[i]) != NONE)
            return has_seen_room(self, room_of(self, pattern[i]), predicate);
    for (uint32_t place = 0; place < self->memory->places.count; place++)
        if (!self->memory->places.items[place].unreachable &&
            !has_seen_room(self, place, predicate))
            return false;
    return true;
}

/* The agent knows what is in its own hands, and where a thing is. What others hold, it does not. */
static bool is_complete_for_holding(recollection *self, uint32_t predicate, const term *pattern) {
    uint32_t thing = pattern[1] == TERM_ANY ? NONE
                                            : names_find(&self->memory->thing_names,
                                                         symbols_text(self->words, pattern[1]));
    if (thing != NONE)
        return has_seen_aspect(self, thing, predicate);
    return pattern[0] != TERM_ANY &&
           text_equal(symbols_text(self->words, pattern[0]), self->memory->own_name);
}

/* A room of unknown type is still no shelf. */
static bool could_be_a_place(const recollection *self, term type) {
    commonsense *sense = self->memory->rates.sense;
    if (type == TERM_ANY)
        return true;
    const char *name = symbols_text(self->words, type);
    vec_each (known, &self->memory->rates.place_kinds)
        if (commonsense_is_a(sense, *known, commonsense_place(sense, name)))
            return true;
    return commonsense_is_room(sense, commonsense_thing(sense, name));
}

bool recollection_is_complete(void *context, uint32_t predicate, const term *pattern) {
    recollection *self = context;
    const atlas *memory = self->memory;
    const char *aspect = symbols_predicate_name(self->words, predicate);
    uint32_t arity = symbols_arity(self->words, predicate);
    if (!scene_has_predicate(aspect, arity) && arity != 2)
        return true; /* No thing can have it. */
    if (predicate == PREDICATE_ISA)
        return true;
    if (text_equal(aspect, "holding"))
        return is_complete_for_holding(self, predicate, pattern);
    if (pattern[0] == TERM_ANY)
        return is_complete_for_any(self, predicate, pattern, arity);

    const char *name = symbols_text(self->words, pattern[0]);
    uint32_t thing = names_find(&memory->thing_names, name);
    uint32_t place = names_find(&memory->place_names, name);
    uint32_t person = names_find(&memory->person_names, name);
    if (thing != NONE)
        return has_seen_aspect(self, thing, predicate);
    if (place != NONE)
        return predicate != PREDICATE_TYPE || memory->places.items[place].type != NONE ||
               !could_be_a_place(self, pattern[1]);
    if (person != NONE)
        return memory->people.items[person].place != NONE || !text_equal(aspect, "inside");
    if (*name == '\0' || text_equal(name, memory->own_name))
        return true;
    /* A container can be named by what was seen in it, and be too small for the glance itself. */
    for (place = 0; place < memory->places.count; place++)
        if (!memory->places.items[place].unreachable &&
            !search_is_exhausted(memory, place, self->since)) {
            if (!search_is_exhausted(memory, memory->here, self->since))
                id_list_add(&self->to_survey, memory->here);
            return false;
        }
    return true;
}
