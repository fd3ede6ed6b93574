#include "agents/minds/places/hearsay.h"

#include "agents/minds/places/atlas_parts.h"
#include "common/heap.h"
#include "common/limits.h"
#include "common/text.h"

enum { MAX_RUMOURS = 100000, SIGHTINGS_PER_ANSWER = 3 };
/* The chance that a thing is where it was just said to be, and the age at which that has halved. */
#define FRESH_CHANCE 0.9
#define TICKS_TO_HALVE 2000.0

static const thing_memory *own_memory_of(const atlas *memory, const char *name) {
    uint32_t own = names_find(&memory->thing_names, name);
    return own == NONE ? NULL : &memory->things.items[own];
}

static bool is_seen_since(const atlas *memory, const char *name, moment since) {
    const thing_memory *own = own_memory_of(memory, name);
    return own && own->seen_at >= since;
}

/* A rumour waits while the agent believes its own older sighting. */
static bool is_outranked(const atlas *memory, const char *name) {
    const thing_memory *own = own_memory_of(memory, name);
    return own && own->place != NONE && !memory->ignores_experience;
}

static bool is_sound(const Wits__Sighting *told) {
    const char *texts[] = {told->thing, told->type, told->place ? told->place->name : "",
                           told->witness};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (strlen(texts[i]) > 2 * (size_t)MAX_NAME_BYTES)
            return false;
    return *told->thing && told->place && *told->place->name;
}

static void note_source(Wits__Note *note, const Wits__Message *message) {
    note->origin = message->sender;
    note->message_id = message->id;
}

static void hear_sighting(hearsay *self, atlas *memory, const Wits__Message *message,
                          const Wits__Sighting *told) {
    const char *witness = *told->witness ? told->witness : message->sender;
    moment seen_at = MIN(told->tick, memory->now - 1) + 1;
    uint32_t index = names_find(&self->things, told->thing);
    const rumour *held = index == NONE ? NULL : &self->rumours.items[index];
    moment since = memory->ignores_experience ? memory->now : seen_at;
    bool is_news = held ? held->seen_at < seen_at || (memory->ignores_experience && !held->is_live)
                        : self->rumours.count < MAX_RUMOURS;
    if (!is_news || text_equal(witness, memory->own_name) ||
        is_seen_since(memory, told->thing, since))
        return;
    Wits__Note *of_place =
        learn_place(memory, told->place, told->place->guessed ? TYPE_GUESSED_BY_ANOTHER : TYPE_TOLD,
                    WITS__SOURCE__SOURCE_TOLD);
    if (of_place)
        note_source(of_place, message);
    uint32_t place = atlas_place(memory, told->place->name);
    if (search_is_exhausted(memory, place, since))
        return;
    Wits__Note *note = NOTE(&memory->notes, HEARSAY, TOLD);
    note->hearsay = wire_copy(memory->notes.memory, &told->base);
    note->hearsay->witness = wire_text(witness);
    note->hearsay->tick = seen_at - 1;
    note_source(note, message);
    index = names_add(&self->things, told->thing);
    vec_extend(&self->rumours, (size_t)index + 1);
    self->rumours.items[index] =
        (rumour){commonsense_thing(memory->rates.sense, told->type),
                 place,
                 seen_at,
                 since,
                 names_text(&self->witnesses, names_add(&self->witnesses, witness)),
                 MIN(told->hops, UINT32_MAX - 1) + 1,
                 true,
                 note->id};
}

void hearsay_hear(hearsay *self, atlas *memory, const Wits__Message *message) {
    for (size_t i = 0; i < message->sightings->n_sightings; i++)
        if (is_sound(message->sightings->sightings[i]))
            hear_sighting(self, memory, message, message->sightings->sightings[i]);
}

void hearsay_review(hearsay *self, const atlas *memory, moment oldest) {
    for (uint32_t index = 0; index < self->rumours.count; index++) {
        rumour *each = &self->rumours.items[index];
        const char *name = names_text(&self->things, index);
        each->is_live = each->is_live && !is_seen_since(memory, name, each->since);
        if (!each->is_live || is_outranked(memory, name))
            continue;
        bool is_refuted = search_is_exhausted(memory, each->place, each->since);
        each->is_live = !is_refuted && each->seen_at >= oldest;
        if (each->is_live)
            continue;
        Wits__Note *note =
            is_refuted ? NOTE(&memory->notes, GONE, SEEN) : NOTE(&memory->notes, FADED, REASONED);
        *(is_refuted ? &note->gone : &note->faded) = wire_text(name);
        notebook_add_cause(&memory->notes, note, each->note);
    }
}

static bool fits(const atlas *memory, quarry wanted, const char *name, kind type) {
    return wanted.name
               ? text_equal(wanted.name, name)
               : wanted.type != NONE && commonsense_is_a(memory->rates.sense, type, wanted.type);
}

static bool tells_of(const hearsay *self, const atlas *memory, uint32_t index, quarry wanted) {
    const rumour *each = &self->rumours.items[index];
    const char *name = names_text(&self->things, index);
    return each->is_live && !memory->places.items[each->place].unreachable &&
           fits(memory, wanted, name, each->type) && !is_outranked(memory, name);
}

search_lead hearsay_lead(const hearsay *self, const atlas *memory, const int64_t *distances,
                         quarry wanted, uint32_t *chosen) {
    search_lead best = {.place = NONE};
    for (uint32_t index = 0; index < self->rumours.count; index++) {
        if (!tells_of(self, memory, index, wanted))
            continue;
        const rumour *each = &self->rumours.items[index];
        double chance = FRESH_CHANCE / (1 + (double)(memory->now - each->seen_at) / TICKS_TO_HALVE);
        double worth = search_worth(chance, distances[each->place]);
        if (worth <= best.worth)
            continue;
        best = (search_lead){each->place, LEAD_LIKELY, {chance, NONE, each->note}, worth};
        *chosen = index;
    }
    return best;
}

static Wits__Sighting *describe(const atlas *memory, const char *name, rumour known) {
    arena *step_memory = memory->notes.memory;
    Wits__Sighting *told = wire_new(step_memory, sighting);
    told->thing = wire_text(name);
    told->type = wire_text(commonsense_kind(memory->rates.sense, known.type).name);
    told->place = atlas_describe_place(memory, step_memory, known.place);
    told->place->n_doors = MIN(told->place->n_doors, DOORS_PER_DESCRIPTION);
    told->witness = wire_text(known.witness);
    told->tick = known.seen_at - 1;
    told->hops = known.hops;
    return told;
}

/* What it has seen itself comes before what it has heard. */
Wits__Sightings *hearsay_answer(const hearsay *self, const atlas *memory, const int64_t *distances,
                                quarry wanted) {
    heap seen = {0};
    heap heard = {0};
    for (uint32_t thing = 0; thing < memory->things.count; thing++) {
        const thing_memory *known = &memory->things.items[thing];
        if (known->place != NONE &&
            fits(memory, wanted, atlas_thing_name(memory, thing), known->type) &&
            !id_list_has(&memory->carried, thing) && !atlas_is_with_another(memory, thing))
            heap_push(&seen, distances[known->place], thing);
    }
    for (uint32_t index = 0; index < self->rumours.count; index++)
        if (tells_of(self, memory, index, wanted))
            heap_push(&heard, distances[self->rumours.items[index].place], index);
    Wits__Sightings *answer = wire_new(memory->notes.memory, sightings);
    while (answer->n_sightings < SIGHTINGS_PER_ANSWER && seen.count > 0) {
        uint32_t thing = heap_pop(&seen).id;
        const thing_memory *known = &memory->things.items[thing];
        rumour own = {known->type, known->place, known->seen_at, .witness = memory->own_name};
        wire_append(memory->notes.memory, answer, sightings,
                    describe(memory, atlas_thing_name(memory, thing), own));
    }
    while (answer->n_sightings < SIGHTINGS_PER_ANSWER && heard.count > 0) {
        uint32_t index = heap_pop(&heard).id;
        wire_append(memory->notes.memory, answer, sightings,
                    describe(memory, names_text(&self->things, index), self->rumours.items[index]));
    }
    vec_free(&seen);
    vec_free(&heard);
    return answer;
}

void hearsay_free(hearsay *self) {
    names_free(&self->things);
    names_free(&self->witnesses);
    vec_free(&self->rumours);
}
