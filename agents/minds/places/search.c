#include "agents/minds/places/search.h"

#include <math.h>

/* Looking through a room costs about as much as this walk, however near the room is. */
#define COST_OF_LOOKING (10 * METRE)
/* The least chance for which a known place is tried before an unknown one. */
#define LIKELY 0.05
/* A glance shows more than half of a room, on average. */
#define MISSED_AT_A_GLANCE 0.5

/* Of a thing in a room that nothing is known of, given how many types of place hold it. */
#define CHANCE_IN_ANY_ROOM(commonness) (0.01 + (commonness) / ((commonness) + 30))
/* Of an unknown room, that it is one of the types that lie near the type of a room next to it. */
#define CHANCE_OF_A_USUAL_NEIGHBOUR 0.5
/* What a room is worth for the rooms that it may lead to, beside those themselves. */
#define WORTH_OF_A_WAY_ON 0.2
/* A less likely reading of what shows through a door is not worth working out. */
#define LEAST_CHANCE_OF_A_TYPE 0.01

static uint32_t first_unopened(const atlas *memory, const id_list *things, moment since) {
    vec_each (thing, things) {
        const thing_memory *known = &memory->things.items[*thing];
        if (known->seen->lid == WITS__LID__LID_CLOSED && known->looked_into < since &&
            !*known->seen->beyond && !atlas_is_with_another(memory, *thing))
            return *thing;
    }
    return NONE;
}

uint32_t search_unopened(const atlas *memory, uint32_t place, moment since) {
    uint32_t carried =
        place == memory->here ? first_unopened(memory, &memory->carried, since) : NONE;
    return carried != NONE
               ? carried
               : first_unopened(memory, &memory->places.items[place].inside->things, since);
}

bool search_is_exhausted(const atlas *memory, uint32_t place, moment since) {
    return memory->places.items[place].inside->surveyed >= since &&
           search_unopened(memory, place, since) == NONE;
}

double search_worth(double chance, int64_t distance) {
    return chance / (double)(distance + COST_OF_LOOKING);
}

bool search_is_worth_a_detour(search_lead guess, search_lead better, const int64_t *distances) {
    if (guess.place == NONE || guess.place == better.place || guess.quality != LEAD_LIKELY)
        return false;
    double there = (double)distances[guess.place];
    double saved = (double)distances[better.place] / better.evidence.rate - there;
    return guess.evidence.rate * saved > (1 - guess.evidence.rate) * (2 * there + COST_OF_LOOKING);
}

/* An agent seldom knows more types of place than this, and any further ones are judged anew. */
enum { TYPES_REMEMBERED = 32 };

typedef struct {
    const rate_table *rates;
    kind wanted;
    size_t count;
    kind types[TYPES_REMEMBERED];
    rate_evidence chances[TYPES_REMEMBERED];
    kind hub; /* The last type whose neighbours were judged, since many rooms open on one hall. */
    double chance_near_hub;
} estimator;

static rate_evidence estimate(estimator *self, kind type) {
    for (size_t i = 0; i < self->count; i++)
        if (self->types[i] == type)
            return self->chances[i];
    rate_evidence found = rates_prospect(self->rates, type, self->wanted);
    if (self->count < TYPES_REMEMBERED) {
        self->types[self->count] = type;
        self->chances[self->count++] = found;
    }
    return found;
}

static double chance_anywhere(const estimator *by_type) {
    double commonness = expectation_commonness(by_type->rates->sense, by_type->wanted);
    return CHANCE_IN_ANY_ROOM(commonness);
}

/* The mean chance in the types of place that lie near this type, or -1 if none is known to. */
static double chance_near(estimator *by_type, kind type) {
    if (by_type->hub == type)
        return by_type->chance_near_hub;
    const id_list *near = commonsense_neighbours(by_type->rates->sense, type);
    double mean = near->count > 0 ? 0 : -1;
    vec_each (each, near)
        mean += estimate(by_type, *each).rate / (double)near->count;
    by_type->hub = type;
    by_type->chance_near_hub = mean;
    return mean;
}

static double chance_by_neighbours(const atlas *memory, estimator *by_type, uint32_t place) {
    double sum = 0;
    double count = 0;
    vec_each (exit, door_map_exits(&memory->doors, place)) {
        kind type = memory->places.items[memory->doors.doorways.items[*exit].to].type;
        double chance = type == NONE ? -1 : chance_near(by_type, type);
        sum += MAX(chance, 0);
        count += chance >= 0;
    }
    return count > 0 ? CHANCE_OF_A_USUAL_NEIGHBOUR * sum / count +
                           (1 - CHANCE_OF_A_USUAL_NEIGHBOUR) * chance_anywhere(by_type)
                     : chance_anywhere(by_type);
}

/* A few big things seldom settle a room's type, so each type that they leave open has its say. */
static double chance_by_glimpse(const atlas *memory, estimator *by_type, uint32_t place) {
    if (memory->places.items[place].inside->tallies.count == 0)
        return chance_by_neighbours(memory, by_type, place);
    classification verdict = atlas_judge_type(memory, place);
    double total = 0;
    vec_each (each, &verdict.scores)
        total += each->score;
    double chance = 0;
    double unexplained = 1;
    vec_each (each, &verdict.scores) {
        double share = each->score / MAX(total, 1);
        if (share < LEAST_CHANCE_OF_A_TYPE)
            break;
        chance += share * estimate(by_type, each->place).rate;
        unexplained -= share;
    }
    vec_free(&verdict.scores);
    return chance + unexplained * chance_by_neighbours(memory, by_type, place);
}

/* Judges a room that the agent has never entered by what shows of it, and by where it lies. */
static void judge_from_outside(const atlas *memory, estimator *by_type, search_lead *lead) {
    const place_memory *known = &memory->places.items[lead->place];
    if (known->type == NONE ||
        (known->certainty == TYPE_GUESSED && known->inside->tallies.count > 0)) {
        lead->worth = chance_by_glimpse(memory, by_type, lead->place);
        if (lead->quality != LEAD_LIKELY || lead->worth <= chance_anywhere(by_type))
            lead->quality = LEAD_UNKNOWN_ROOM;
    }
    if (known->type != NONE && !known->area) /* Then its other doors are unknown too. */
        lead->worth += WORTH_OF_A_WAY_ON * fmax(chance_near(by_type, known->type), 0);
}

static search_lead judge_place(const atlas *memory, estimator *by_type, uint32_t place) {
    const place_memory *known = &memory->places.items[place];
    search_lead lead = {place, LEAD_UNKNOWN_ROOM, .evidence = {1, NONE, 0}};
    if (known->type != NONE && by_type->wanted != NONE) {
        lead.evidence = estimate(by_type, known->type);
        bool has_grounds = lead.evidence.note || !memory->ignores_common_sense;
        lead.quality = has_grounds && lead.evidence.category != NONE && lead.evidence.rate >= LIKELY
                           ? LEAD_LIKELY
                           : LEAD_UNLIKELY;
        lead.evidence.rate = has_grounds ? lead.evidence.rate : LIKELY;
    }
    bool remembers = !memory->ignores_experience && !known->has_faded;
    lead.worth = lead.evidence.rate * (remembers && known->visits > 0 ? MISSED_AT_A_GLANCE : 1);
    if (by_type->wanted != NONE && !memory->ignores_common_sense &&
        !commonsense_is_dated(memory->rates.sense)) {
        if (known->visits == 0)
            judge_from_outside(memory, by_type, &lead);
        else if (known->type == NONE)
            lead.worth *= chance_anywhere(by_type);
    }
    if (remembers && search_is_exhausted(memory, place, 1))
        lead.quality = LEAD_SEEN_BEFORE;
    return lead;
}

static void draw_up(shortlist *self, const atlas *memory) {
    rate_table untaught = {.sense = memory->rates.sense};
    bool is_blind = memory->ignores_common_sense && memory->ignores_experience;
    estimator by_type = {memory->ignores_experience ? &untaught : &memory->rates,
                         .wanted = is_blind ? NONE : self->wanted, .hub = NONE};
    self->leads.count = 0;
    for (uint32_t place = 0; place < memory->places.count; place++) {
        if (memory->places.items[place].unreachable ||
            search_is_exhausted(memory, place, self->began))
            continue;
        search_lead lead = judge_place(memory, &by_type, place);
        if (self->leads.count > 0 && lead.quality < self->leads.items[0].quality)
            self->leads.count = 0;
        if (self->leads.count == 0 || lead.quality == self->leads.items[0].quality)
            vec_push(&self->leads, lead);
    }
}

search_lead search_next_place(const atlas *memory, shortlist *kept, const int64_t *distances,
                              kind wanted, moment began) {
    if (kept->edition != memory->edition || kept->wanted != wanted || kept->began != began) {
        *kept = (shortlist){memory->edition, wanted, began, kept->leads};
        draw_up(kept, memory);
    }
    search_lead best = {.place = NONE};
    vec_each (lead, &kept->leads) {
        double worth = search_worth(lead->worth, distances[lead->place]);
        if (best.place == NONE || worth > best.worth)
            best = (search_lead){lead->place, lead->quality, lead->evidence, worth};
    }
    return best;
}
