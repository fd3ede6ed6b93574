#include "agents/minds/places/hearsay.h"

#include "agents/minds/places/atlas_parts.h"
#include "common/base/limits.h"
#include "common/base/text.h"

enum { MAX_RUMOURS = 100000, SIGHTINGS_PER_ANSWER = 3 };
/* The chance that a thing is where it was just said to be, and the age at which that has halved. */
#define FRESH_CHANCE 0.9
#define TICKS_TO_HALVE 2000.0

hearsay hearsay_new(const atlas *memory) {
    return (hearsay){names_pooled(&memory->common->plain)};
}

static const thing_memory *own_memory_of(const atlas *memory, const char *name) {
    uint32_t own = names_find(&memory->thing_names, name);
    return own == NONE ? NULL : &memory->things.items[own];
}

static bool is_seen_since(const thing_memory *own, moment since) {
    return own && own->seen_at >= since;
}

/* A rumour waits while the agent believes its own older sighting. */
static bool is_outranked(const atlas *memory, const thing_memory *own) {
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
        is_seen_since(own_memory_of(memory, told->thing), since))
        return;
    Wits__Note *of_place = atlas_learn_place(
        memory, told->place, told->place->guessed ? TYPE_GUESSED_BY_ANOTHER : TYPE_TOLD,
        WITS__SOURCE__SOURCE_TOLD);
    if (of_place)
        notebook_credit(of_place, message);
    uint32_t place = atlas_place(memory, told->place->name);
    if (search_is_exhausted(memory, place, since))
        return;
    Wits__Note *note = NOTE(&memory->notes, HEARSAY, TOLD);
    note->hearsay = arena_copy(memory->notes.memory, told, sizeof *told);
    note->hearsay->witness = wire_text(witness);
    note->hearsay->tick = seen_at - 1;
    notebook_credit(note, message);
    index = names_add(&self->things, told->thing);
    vec_extend(&self->rumours, (size_t)index + 1);
    pool_release(&memory->common->plain, self->rumours.items[index].witness);
    self->rumours.items[index] = (rumour){commonsense_thing(memory->rates.sense, told->type),
                                          place,
                                          seen_at,
                                          since,
                                          pool_hold(&memory->common->plain, text_slice(witness)),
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
    if (self->reviewed == memory->edition && oldest == 0)
        return;
    self->reviewed = memory->edition;
    for (uint32_t index = 0; index < self->rumours.count; index++) {
        rumour *each = &self->rumours.items[index];
        if (!each->is_live)
            continue;
        const char *name = names_text(&self->things, index);
        const thing_memory *own = own_memory_of(memory, name);
        each->is_live = !is_seen_since(own, each->since);
        if (!each->is_live || is_outranked(memory, own))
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

bool hearsay_tells_of(const hearsay *self, const atlas *memory, uint32_t index, quarry wanted) {
    const rumour *each = &self->rumours.items[index];
    const char *name = names_text(&self->things, index);
    return each->is_live && fits(memory, wanted, name, each->type) &&
           !memory->places.items[each->place].unreachable &&
           !is_outranked(memory, own_memory_of(memory, name));
}

search_lead hearsay_lead(const hearsay *self, const atlas *memory, const int64_t *distances,
                         quarry wanted, uint32_t *chosen) {
    search_lead best = {.place = NONE};
    for (uint32_t index = 0; index < self->rumours.count; index++) {
        if (!hearsay_tells_of(self, memory, index, wanted))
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

static rumour own_sighting(const atlas *memory, uint32_t thing) {
    const thing_memory *known = &memory->things.items[thing];
    return (rumour){known->type, known->place, known->seen_at, .witness = memory->own_name,
                    .note = known->note};
}

/* Something that the agent could tell of. */
typedef struct {
    const char *name;
    rumour known;
    bool is_hearsay;
    int64_t distance;
} tip;

/* What it has seen itself comes before what it has heard, and then the nearest. */
static int compare_tips(const void *left, const void *right) {
    const tip *a = *(const tip *const *)left;
    const tip *b = *(const tip *const *)right;
    if (a->is_hearsay != b->is_hearsay)
        return COMPARE(a->is_hearsay, b->is_hearsay);
    return a->distance != b->distance ? COMPARE(a->distance, b->distance) : COMPARE(a, b);
}

static tip **in_order_of_telling(const atlas *memory, route_finder *routes, tip *tips,
                                 size_t count) {
    tip **sorted = arena_new(memory->notes.memory, count, sizeof *sorted);
    int64_t *distances = count > 1 ? atlas_distances(memory, routes) : NULL;
    for (size_t i = 0; i < count; i++) {
        tips[i].distance = distances ? distances[tips[i].known.place] : 0;
        sorted[i] = &tips[i];
    }
    free(distances);
    memory_sort(sorted, count, sizeof *sorted, compare_tips);
    return sorted;
}

Wits__Sightings *hearsay_answer(const hearsay *self, const atlas *memory, route_finder *routes,
                                quarry wanted, cause_list *sources) {
    arena *step_memory = memory->notes.memory;
    tip *tips = NULL;
    size_t count = 0;
    for (uint32_t thing = 0; thing < memory->things.count; thing++) {
        const thing_memory *known = &memory->things.items[thing];
        const char *name = atlas_thing_name(memory, thing);
        if (known->place != NONE && fits(memory, wanted, name, known->type) &&
            !id_list_has(&memory->carried, thing) && !atlas_is_with_another(memory, thing))
            arena_append(step_memory, tips, count,
                         (tip){name, .known = own_sighting(memory, thing)});
    }
    for (uint32_t index = 0; index < self->rumours.count; index++)
        if (hearsay_tells_of(self, memory, index, wanted))
            arena_append(step_memory, tips, count,
                         (tip){names_text(&self->things, index), self->rumours.items[index],
                               .is_hearsay = true});
    tip **sorted = in_order_of_telling(memory, routes, tips, count);
    Wits__Sightings *answer = wire_new(step_memory, sightings);
    for (size_t i = 0; i < MIN(count, SIGHTINGS_PER_ANSWER); i++) {
        wire_append(step_memory, answer, sightings,
                    describe(memory, sorted[i]->name, sorted[i]->known));
        notebook_gather(&memory->notes, sources, sorted[i]->known.note);
    }
    return answer;
}

void hearsay_free(hearsay *self, const atlas *memory) {
    names_free(&self->things);
    vec_each (each, &self->rumours)
        pool_release(&memory->common->plain, each->witness);
    vec_free(&self->rumours);
}
