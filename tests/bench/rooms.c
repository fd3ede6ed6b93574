/* Classifies and searches held-out rooms with the agents' own code. docs/common-sense.md gives the
 * method. Usage: rooms-bench BASE TABLE FIRST_SEED; prints one JSON object. */
#include <stdio.h>

#include "agents/knowledge/compiler/cache.h"
#include "agents/minds/places/classify.h"
#include "analysis/samples/rooms.h"
#include "common/base/output.h"
#include "common/base/random.h"

enum { SEEDS = 10, FOLDS = 5, VISITS = 20, SKEW = 10, FEW_KINDS = 5, ROOMS_SEARCHED = 20 };
enum { DRAWS_OF_A_FEW = 5, MOST_TYPES = 64 };

typedef enum { WHOLE_ROOM, A_FEW_KINDS, VIEWS } view;

typedef struct {
    const char *name;
    classifier_rule rule;
    uint32_t visits;
    uint32_t skew; /* One type is visited this many times as often, or not at all. */
    bool is_open;  /* Any type of room may be the answer, not only those of the data. */
} condition;

static void random_shuffle(random_stream *self, uint32_t *ids, size_t count) {
    for (; count > 1; count--) {
        size_t drawn = random_below(self, count);
        uint32_t id = ids[drawn];
        ids[drawn] = ids[count - 1];
        ids[count - 1] = id;
    }
}

static const condition conditions[] = {
    {"balanced", RULE_BALANCED, VISITS, 1, false},
    {"balanced_uneven", RULE_BALANCED, VISITS, SKEW, false},
    {"balanced_two_visits", RULE_BALANCED, 2, 1, false},
    {"balanced_no_experience", RULE_BALANCED, 0, 1, false},
    {"balanced_open", RULE_BALANCED, VISITS, 1, true},
    {"balanced_open_no_experience", RULE_BALANCED, 0, 1, true},
    {"balanced_open_one_unvisited", RULE_BALANCED, VISITS, 0, true},
    {"sum", RULE_SUM, VISITS, 1, false},
    {"sum_uneven", RULE_SUM, VISITS, SKEW, false},
    {"sum_no_experience", RULE_SUM, 0, 1, false},
};

typedef struct {
    commonsense *sense;
    room_list list;
    id_list types;   /* Kinds. */
    id_list type_of; /* By room: an index into those. */
    uint64_t first_seed;
} study;

/* One fold of one seed. */
typedef struct {
    id_list training[MOST_TYPES], held_out;
    rate_table rates;
    random_stream random;
} trial;

static const listed_room *room_at(const study *self, uint32_t room) {
    return &self->list.rooms.items[room];
}

static void split(const study *self, trial *out, uint64_t seed, uint32_t fold) {
    random_stream random = random_for(seed, "folds");
    id_list order = {0};
    for (uint32_t room = 0; room < self->type_of.count; room++)
        vec_push(&order, room);
    random_shuffle(&random, order.items, order.count);
    uint32_t dealt = 0;
    for (uint32_t type = 0; type < self->types.count; type++) {
        vec_each (room, &order) {
            if (self->type_of.items[*room] != type)
                continue;
            id_list *pile = dealt++ % FOLDS == fold ? &out->held_out : &out->training[type];
            vec_push(pile, *room);
        }
    }
    vec_free(&order);
}

/* Trials take turns at which type is the one that is visited more. */
static trial begin_trial(const study *self, const condition *given, uint32_t number) {
    uint64_t seed = self->first_seed + number / FOLDS;
    trial made = {.rates = {self->sense, .rule = given->rule},
                  .random = random_for(seed * FOLDS + number % FOLDS, "views")};
    split(self, &made, seed, number % FOLDS);
    uint32_t visit = 0;
    for (uint32_t type = 0; type < self->types.count; type++) {
        const id_list *rooms = &made.training[type];
        random_stream random =
            random_for(seed * FOLDS + number % FOLDS,
                       commonsense_kind(self->sense, self->types.items[type]).name);
        bool is_favoured = type == (number / FOLDS + number % FOLDS) % self->types.count;
        for (uint32_t i = 0;
             rooms->count > 0 && i < given->visits * (is_favoured ? given->skew : 1); i++)
            room_visit(&made.rates, visit++,
                       room_at(self, rooms->items[random_below(&random, rooms->count)]));
    }
    return made;
}

static void end_trial(trial *self) {
    for (size_t type = 0; type < MOST_TYPES; type++)
        vec_free(&self->training[type]);
    vec_free(&self->held_out);
    rates_free(&self->rates);
}

typedef struct {
    double right[VIEWS][MOST_TYPES], asked[VIEWS][MOST_TYPES];
    double unknown, answered, confidence, right_answers; /* Over whole rooms. */
} tally;

static void ask(const study *self, trial *now, const condition *given, uint32_t room, tally *out) {
    id_list seen = {0};
    vec_each (thing, &room_at(self, room)->things)
        vec_push(&seen, *thing);
    uint32_t type = self->type_of.items[room];
    for (unsigned draw = 0; draw <= DRAWS_OF_A_FEW; draw++) {
        view shown = draw == 0 ? WHOLE_ROOM : A_FEW_KINDS;
        random_shuffle(&now->random, seen.items, seen.count);
        id_list part = {seen.items,
                        .count = shown == WHOLE_ROOM ? seen.count : MIN(seen.count, FEW_KINDS)};
        out->asked[shown][type]++;
        classification verdict = classify(&now->rates, (room_view){&part, shown == WHOLE_ROOM},
                                          given->is_open ? NULL : &self->types);
        bool answered = verdict.place != NONE;
        bool right = answered && commonsense_kind(self->sense, verdict.place).means ==
                                     commonsense_kind(self->sense, self->types.items[type]).means;
        out->right[shown][type] += right;
        vec_free(&verdict.scores);
        if (shown != WHOLE_ROOM)
            continue;
        out->right_answers += right;
        out->answered += answered;
        out->unknown += !answered;
        out->confidence += answered ? verdict.confidence : 0;
    }
    vec_free(&seen);
}

static json_t *measure_classifying(const study *self, const condition *given) {
    tally sums = {0};
    for (uint32_t number = 0; number < SEEDS * FOLDS; number++) {
        trial now = begin_trial(self, given, number);
        vec_each (room, &now.held_out)
            ask(self, &now, given, *room, &sums);
        end_trial(&now);
    }
    double macro[VIEWS] = {0};
    for (view shown = WHOLE_ROOM; shown < VIEWS; shown++)
        for (size_t type = 0; type < self->types.count; type++)
            macro[shown] +=
                100 * sums.right[shown][type] / sums.asked[shown][type] / (double)self->types.count;
    return json_pack("{sfsfsfsfsf}", "whole", macro[WHOLE_ROOM], "five", macro[A_FEW_KINDS],
                     "unknown", 100 * sums.unknown / (sums.unknown + sums.answered), "confidence",
                     100 * sums.confidence / MAX(sums.answered, 1), "right_when_answered",
                     100 * sums.right_answers / MAX(sums.answered, 1));
}

static bool holds(const study *self, uint32_t room, kind wanted) {
    return id_list_has(&room_at(self, room)->things, wanted);
}

/* The expected number of rooms entered, going by falling chance and at random among equals. */
static double rooms_entered(const study *self, const id_list *building, const double *chances,
                            kind wanted) {
    double best = -1;
    vec_each (room, building)
        if (holds(self, *room, wanted))
            best = MAX(best, chances[self->type_of.items[*room]]);
    double before = 0;
    double equals = 0;
    double holding = 0;
    vec_each (room, building) {
        double chance = chances[self->type_of.items[*room]];
        before += chance > best;
        equals += chance == best;
        holding += chance == best && holds(self, *room, wanted);
    }
    return before + (equals + 1) / (holding + 1);
}

static double search_building(const study *self, trial *now, bool is_blind) {
    id_list building = now->held_out;
    random_shuffle(&now->random, building.items, building.count);
    building.count = MIN(building.count, ROOMS_SEARCHED);
    id_list present = {0};
    vec_each (room, &building)
        vec_each (thing, &room_at(self, *room)->things)
            id_list_add(&present, *thing);
    double mean = 0;
    vec_each (wanted, &present) {
        double chances[MOST_TYPES] = {0};
        for (size_t type = 0; !is_blind && type < self->types.count; type++)
            chances[type] = rates_chance(&now->rates, self->types.items[type], *wanted);
        mean += rooms_entered(self, &building, chances, *wanted) / (double)present.count;
    }
    vec_free(&present);
    return mean;
}

static double measure_searching(const study *self, uint32_t visits, bool is_blind) {
    double mean = 0;
    for (uint32_t number = 0; number < SEEDS * FOLDS; number++) {
        trial now = begin_trial(self, &(condition){.visits = visits, .skew = 1}, number);
        mean += search_building(self, &now, is_blind) / (SEEDS * FOLDS);
        end_trial(&now);
    }
    return mean;
}

static bool list_types(study *self, error *err) {
    vec_each (room, &self->list.rooms) {
        kind type = commonsense_place(self->sense, room->type);
        id_list_add(&self->types, type);
        for (uint32_t index = 0; index < self->types.count; index++)
            if (self->types.items[index] == type)
                vec_push(&self->type_of, index);
    }
    return self->types.count <= MOST_TYPES || fail(err, "there are more than %d types", MOST_TYPES);
}

int main(int argc, char **argv) {
    error err = {"usage: rooms-bench BASE TABLE FIRST_SEED"};
    open_knowledge knowledge = {0};
    bool ready = argc == 4 && knowledge_load(&knowledge, argv[1], &err);
    study self = {knowledge.sense, .first_seed = ready ? strtoull(argv[3], NULL, 10) : 0};
    ready = ready && room_list_read(&self.list, argv[2], true, self.sense, &err) &&
            list_types(&self, &err);
    if (ready) {
        json_t *figures = json_object();
        for (size_t i = 0; i < COUNT_OF(conditions); i++)
            json_object_set_new(figures, conditions[i].name,
                                measure_classifying(&self, &conditions[i]));
        json_object_set_new(figures, "search",
                            json_pack("{sfsfsf}", "blind", measure_searching(&self, 0, true),
                                      "common_sense", measure_searching(&self, 0, false),
                                      "experience", measure_searching(&self, VISITS, false)));
        print_json(figures);
    } else {
        print_line(stderr, "%s", err.message);
    }
    vec_free(&self.types);
    vec_free(&self.type_of);
    room_list_free(&self.list);
    knowledge_unload(&knowledge);
    return ready ? 0 : 2;
}
