#include "agents/minds/places/search.h"

/* Looking through a room costs about as much as this walk, however near the room is. */
#define COST_OF_LOOKING (10 * METRE)

static uint32_t first_unopened(const atlas *memory, const id_list *things, moment since) {
    vec_each (thing, things) {
        const thing_memory *known = &memory->things.items[*thing];
        if (known->seen->lid == WITS__LID__LID_CLOSED && known->looked_into < since &&
            !atlas_is_with_another(memory, *thing))
            return *thing;
    }
    return NONE;
}

uint32_t search_unopened(const atlas *memory, uint32_t place, moment since) {
    uint32_t carried =
        place == memory->here ? first_unopened(memory, &memory->carried, since) : NONE;
    return carried != NONE ? carried
                           : first_unopened(memory, &memory->places.items[place].things, since);
}

bool search_is_exhausted(const atlas *memory, uint32_t place, moment since) {
    return memory->places.items[place].surveyed >= since &&
           search_unopened(memory, place, since) == NONE;
}

static search_lead judge_place(const atlas *memory, uint32_t place, kind wanted) {
    const place_memory *known = &memory->places.items[place];
    search_lead lead = {place, LEAD_UNKNOWN_ROOM, {0, NONE, 0}};
    if (known->type != NONE && wanted != NONE) {
        lead.evidence = rates_likelihood(&memory->rates, known->type, wanted);
        lead.quality = lead.evidence.rate > 0 ? LEAD_LIKELY : LEAD_UNLIKELY;
    }
    if (search_is_exhausted(memory, place, 1))
        lead.quality = LEAD_SEEN_BEFORE;
    return lead;
}

search_lead search_next_place(const atlas *memory, const int64_t *distances, kind wanted,
                              moment began) {
    search_lead best = {.place = NONE};
    double best_worth = 0;
    for (uint32_t place = 0; place < memory->places.count; place++) {
        if (memory->places.items[place].unreachable || search_is_exhausted(memory, place, began))
            continue;
        search_lead lead = judge_place(memory, place, wanted);
        double worth = (lead.quality == LEAD_LIKELY ? lead.evidence.rate : 1) /
                       (double)(distances[place] + COST_OF_LOOKING);
        if (best.place == NONE || lead.quality < best.quality ||
            (lead.quality == best.quality && worth > best_worth)) {
            best = lead;
            best_worth = worth;
        }
    }
    return best;
}
