/* Place knowledge. */
#include "agents/minds/places/classify.h"
#include "boundary.h"

struct wits_places {
    wits_knowledge *knowledge;
    rate_table rates; /* One of its rooms stands for all those of a type, so that it stays small. */
};

wits_places *wits_places_new(wits_knowledge *knowledge, wits_error *err) {
    error cause;
    if (!conclude(check_given(knowledge, "the knowledge", &cause), &cause, err))
        return NULL;
    wits_places *self = memory_new(1, sizeof *self);
    *self = (wits_places){knowledge_hold(knowledge), {.sense = knowledge_sense_of(knowledge)}};
    return self;
}

void wits_places_free(wits_places *self) {
    if (!self)
        return;
    rates_free(&self->rates);
    wits_knowledge_free(self->knowledge);
    free(self);
}

typedef kind type_reader(commonsense *sense, const char *name);

/* One for each meaning. */
static id_list kinds_named(commonsense *sense, type_reader *read, const char *const *types,
                           size_t count) {
    id_list kinds = {0};
    names meanings = {0};
    for (size_t i = 0; i < count; i++) {
        kind named = read(sense, types[i]);
        if (names_add_pair(&meanings, commonsense_kind(sense, named).means, 0) == kinds.count)
            vec_push(&kinds, named);
    }
    names_free(&meanings);
    return kinds;
}

static void count_visit(rate_table *rates, kind type) {
    uint32_t room = 0;
    while (room < rates->rooms.count && rates->rooms.items[room].type != type)
        room++;
    uint32_t before = room < rates->rooms.count ? rates->rooms.items[room].visits : 0;
    rates_set_visits(rates, room, (room_visits){type, before + 1, false});
}

bool wits_places_visit(wits_places *self, const char *place, const char *const *things,
                       size_t count, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the places", &cause) &&
                      check_name(place, "the type of place", &cause) &&
                      check_names(things, count, "a type of thing", &cause),
                  &cause, err))
        return false;
    rate_table *rates = &self->rates;
    kind type = rates_know_of(rates, commonsense_place(rates->sense, place));
    count_visit(rates, type);
    id_list seen = kinds_named(rates->sense, commonsense_thing, things, count);
    vec_each (thing, &seen)
        rates_count(rates, type, *thing, 1, false);
    vec_free(&seen);
    return true;
}

static wits_classification *describe(const commonsense *sense, const classification *verdict) {
    wits_classification *result = result_new(sizeof *result);
    arena *memory = result_memory(result);
    wits_score *scores = arena_new(memory, verdict->scores.count, sizeof *scores);
    for (size_t i = 0; i < verdict->scores.count; i++)
        scores[i] = (wits_score){arena_text(memory, verdict->scores.items[i].name),
                                 verdict->scores.items[i].score};
    if (verdict->place != NONE)
        result->type = arena_text(memory, commonsense_kind(sense, verdict->place).name);
    result->confidence = verdict->confidence;
    result->scores = (wits_scores){scores, verdict->scores.count};
    return result;
}

wits_classification *wits_places_classify(wits_places *self, const char *const *things,
                                          size_t count, const char *const *among,
                                          size_t among_count, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the places", &cause) &&
                      check_names(things, count, "a type of thing", &cause) &&
                      check_names(among, among_count, "a type of place", &cause),
                  &cause, err))
        return NULL;
    commonsense *sense = self->rates.sense;
    id_list seen = kinds_named(sense, commonsense_thing, things, count);
    id_list candidates = kinds_named(sense, commonsense_place, among, among_count);
    classification verdict =
        classify(&self->rates, (room_view){&seen, true}, among_count ? &candidates : NULL);
    wits_classification *result = describe(sense, &verdict);
    vec_free(&verdict.scores);
    vec_free(&candidates);
    vec_free(&seen);
    return result;
}

double wits_places_chance(wits_places *self, const char *thing, const char *place,
                          wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the places", &cause) &&
                      check_name(thing, "the type of thing", &cause) &&
                      check_name(place, "the type of place", &cause),
                  &cause, err))
        return 0;
    commonsense *sense = self->rates.sense;
    kind room = commonsense_place(sense, place);
    return rates_chance(&self->rates, room, commonsense_thing(sense, thing));
}
