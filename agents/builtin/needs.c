/* Needs and curiosity, which take an agent away from its tasks for a while. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

/* After looking everywhere in vain, an agent gets on with its tasks for at least this long. */
enum { SHORTEST_PAUSE = 30, LONGEST_PAUSE = 1000 };
/* Going to a thing costs about as much as this walk, however near it is. */
#define COST_OF_TRYING (10 * METRE)

/* In the order in which they are preferred. */
typedef enum { LEAD_NOTHING, LEAD_CLOSER_LOOK, LEAD_UNTRIED, LEAD_EXPECTED } option_rank;

typedef struct {
    option_rank rank;
    double worth;
    uint32_t thing;
    prospect expected;
} option;

/* What the agent is after. Curiosity has no need. */
typedef struct {
    const char *verb;
    const Wits__Need *need;
    size_t number;
} urge;

static bool is_on(const mind *self, urge wish) {
    return self->task.purpose == FOR_A_NEED && self->task.index == wish.number;
}

static option_rank rank_of(const mind *self, urge wish, uint32_t thing, prospect expected) {
    if (expected.kind == PROSPECT_PROMISING || expected.kind == PROSPECT_UNKNOWN)
        return expected.kind == PROSPECT_PROMISING ? LEAD_EXPECTED : LEAD_UNTRIED;
    /* What gave nothing may have changed since it was last near. */
    bool may_tell_more = expected.is_distant || expected.kind == PROSPECT_USELESS;
    bool was_looked_at = is_on(self, wish) && id_list_has(&self->task.search.visited, thing);
    return wish.need && may_tell_more && !was_looked_at ? LEAD_CLOSER_LOOK : LEAD_NOTHING;
}

static bool is_at_hand(const mind *self, urge wish, uint32_t thing) {
    commonsense *sense = self->commons->sense;
    const setback *tried =
        setback_find(self, wish.verb, atlas_thing_name(&self->memory, thing), "");
    return !atlas_is_with_another(&self->memory, thing) && !(tried && setback_holds(self, tried)) &&
           !(is_on(self, wish) && id_list_has(&self->task.refused, thing)) &&
           (!wish.need || !*wish.need->among ||
            commonsense_is_a(sense, self->memory.things.items[thing].type,
                             commonsense_thing(sense, wish.need->among)));
}

static void list_things(const mind *self, urge wish, id_list *out) {
    const atlas *memory = &self->memory;
    vec_each (thing, &memory->carried)
        if (is_at_hand(self, wish, *thing))
            vec_push(out, *thing);
    vec_each (place, &memory->places) {
        vec_each (thing, &place->inside->things)
            if (!place->unreachable && is_at_hand(self, wish, *thing))
                vec_push(out, *thing);
    }
}

static option best_option(mind *self, urge wish, const id_list *things) {
    const double worth_of_any = 0.2;
    appraisal *judge = appraisal_new(self->senses, wish.verb, wish.need);
    int64_t *distances = atlas_distances(&self->memory, &self->commons->routes);
    option best = {LEAD_NOTHING, .thing = NONE};
    vec_each (thing, things) {
        prospect expected = appraise(judge, atlas_thing_name(&self->memory, *thing));
        option each = {rank_of(self, wish, *thing, expected), worth_of_any, *thing, expected};
        each.worth += each.rank > LEAD_CLOSER_LOOK ? expected.confidence : 0;
        each.worth /= (double)(mind_distance_to(self, *thing, distances) + COST_OF_TRYING);
        if (each.rank > best.rank || (each.rank == best.rank && each.worth > best.worth))
            best = each;
    }
    free(distances);
    appraisal_destroy(judge);
    return best;
}

/* The baseline against which learning is measured. It keeps to a choice until it has tried it. */
static option random_option(mind *self, urge wish, const id_list *things) {
    bool has_chosen = is_on(self, wish) && id_list_has(things, self->errand.chosen);
    uint32_t thing = has_chosen ? self->errand.chosen
                                : things->items[wits_random_below(self->agent, things->count)];
    return (option){LEAD_UNTRIED, .thing = thing};
}

static option choose(mind *self, urge wish) {
    id_list things = {0};
    list_things(self, wish, &things);
    option chosen = {LEAD_NOTHING, .thing = NONE};
    if (things.count > 0 && wish.need && mind_temperament(self)->chooses_at_random)
        chosen = random_option(self, wish, &things);
    else if (things.count > 0)
        chosen = best_option(self, wish, &things);
    vec_free(&things);
    return chosen;
}

static const char *words_for(mind *self, Wits__Sensation *const *sensations, size_t count) {
    buffer words = {0};
    sensations_add_words(&words, sensations, count);
    const char *text = mind_phrase(self, "%s", buffer_text(&words));
    vec_free(&words);
    return text;
}

static const char *words_for_need(mind *self, const Wits__Need *need) {
    return words_for(self, need->seek, need->n_seek);
}

static motive explain(mind *self, urge wish, option chosen) {
    const char *name = atlas_thing_name(&self->memory, chosen.thing);
    motive why = {"out of curiosity",
                  {chosen.expected.note, self->memory.things.items[chosen.thing].note}};
    if (!wish.need)
        return why;
    const char *ground =
        chosen.rank == LEAD_CLOSER_LOOK ? "in case it has changed" : "on the off chance";
    if (chosen.rank == LEAD_EXPECTED)
        ground =
            text_equal(chosen.expected.like, name)
                ? "as it has given that before"
                : mind_phrase(self, "as it resembles %s, which gave that", chosen.expected.like);
    why.text = mind_phrase(self, "in need of %s, %s", words_for_need(self, wish.need), ground);
    return why;
}

void errand_end(mind *self) {
    if (self->task.purpose == FOR_A_NEED)
        intention_pop(self);
}

bool needs_are_met(mind *self) {
    const Wits__Temperament *given = mind_temperament(self);
    return self->task.index < given->n_needs &&
           !sensorium_has_need(self->senses, given->needs[self->task.index]);
}

static void errand_begin(mind *self, urge wish) {
    if (is_on(self, wish))
        return;
    errand_end(self);
    intention_push(self, (intention){FOR_A_NEED, (uint32_t)wish.number, .began = self->memory.now});
    const Wits__Need *need = wish.need;
    const char *words =
        need ? mind_phrase(self, "it feels %s, and so needs %s",
                           words_for(self, need->when, need->n_when), words_for_need(self, need))
             : mind_phrase(self, "it is curious to %s things", wish.verb);
    self->task.note = mind_remark(self, WITS__SOURCE__SOURCE_GIVEN, words)->id;
}

static bool has_come_to(const mind *self, uint32_t thing) {
    const atlas *memory = &self->memory;
    if (atlas_place_of(memory, thing) != memory->here)
        return false;
    return mind_distance_to(self, thing, NULL) <= METRE ||
           (mind_has_just(self, "go", true) &&
            text_equal(self->doing.target, atlas_thing_name(memory, thing)));
}

/* Walking up is an action of its own, so that a smell can still change the agent's mind. Once a
 * search has failed, it also tries again what gave nothing before. */
static progress follow(mind *self, urge wish, option chosen) {
    const char *name = atlas_thing_name(&self->memory, chosen.thing);
    self->errand.chosen = chosen.thing;
    progress found = find_named(self, name);
    if (found == DONE && !has_come_to(self, chosen.thing))
        found = mind_act(self, (wits_action){"go", .target = name}, explain(self, wish, chosen));
    bool is_last_resort = chosen.expected.kind == PROSPECT_USELESS && wish.need &&
                          self->errand.by_need.items[wish.number].pause > 0;
    if (found == DONE && is_last_resort)
        id_list_add(&self->task.search.visited, chosen.thing);
    if (found == DONE && (chosen.rank > LEAD_CLOSER_LOOK || is_last_resort)) {
        self->errand.chosen = NONE;
        return mind_act(self, (wits_action){wish.verb, .target = name},
                        explain(self, wish, chosen));
    }
    id_list *passed_over = found == DONE ? &self->task.search.visited : &self->task.refused;
    if (found != WORKING)
        id_list_add(passed_over, chosen.thing);
    return found;
}

/* The pause grows, and outlasts the search, so that even a distant task gets its turn. */
static void put_off_search(mind *self, frustration *unmet) {
    uint64_t spent = self->memory.now - self->task.began;
    unmet->pause = MAX(MAX(SHORTEST_PAUSE, 2 * spent), MIN(2 * unmet->pause, LONGEST_PAUSE));
    unmet->next_search = wits_tick(self->agent) + unmet->pause;
}

/* Returns whether the agent is busy with it. */
static bool pursue_urge(mind *self, urge wish) {
    option chosen = choose(self, wish);
    frustration *unmet = wish.need ? &self->errand.by_need.items[wish.number] : NULL;
    bool may_search = unmet && (is_on(self, wish) || wits_tick(self->agent) >= unmet->next_search);
    if (chosen.rank < LEAD_UNTRIED && !may_search)
        return false;
    errand_begin(self, wish);
    for (; chosen.rank != LEAD_NOTHING; chosen = choose(self, wish))
        if (follow(self, wish, chosen) == WORKING)
            return true;
    if (!unmet)
        return false;
    const char *among = wish.need->among;
    kind wanted = *among ? commonsense_thing(self->commons->sense, among) : NONE;
    if (find_by_searching(self, (quarry){wanted, NULL},
                          *among ? among : words_for_need(self, wish.need)) == WORKING)
        return true;
    /* The pause before a second search has let any slow harm of earlier tries pass. */
    if (unmet->pause > 0 && sensorium_reconsider(self->senses, wish.need))
        return pursue_urge(self, wish);
    put_off_search(self, unmet);
    return false;
}

bool needs_exist(const mind *self) {
    const Wits__Temperament *given = mind_temperament(self);
    return given->n_needs + given->n_curious > 0;
}

bool needs_pursue(mind *self) {
    const Wits__Temperament *given = mind_temperament(self);
    if (!needs_exist(self) ||
        (self->doing.state == DEED_UNDER_WAY && text_equal(self->doing.verb, "say")))
        return false;
    uint32_t suspense = self->task.purpose == FOR_A_NEED && !given->chooses_at_random
                            ? sensorium_suspense(self->senses)
                            : 0;
    if (suspense > 0)
        return mind_act(self, (wits_action){"wait", .ticks = suspense},
                        (motive){.text = "to see what comes of that"}) == WORKING;
    vec_extend(&self->errand.by_need, given->n_needs);
    for (size_t i = 0; i < given->n_needs; i++) {
        if (!sensorium_has_need(self->senses, given->needs[i]))
            self->errand.by_need.items[i] = (frustration){0};
        else if (pursue_urge(self, (urge){given->needs[i]->verb, given->needs[i], i}))
            return true;
    }
    /* An agent that is unwell already could not tell what a try does to it. */
    bool is_curious = intention_is_at_rest(intention_at(self, self->task.purpose == FOR_A_NEED)) &&
                      !sensorium_is_unwell(self->senses);
    for (size_t i = 0; is_curious && i < given->n_curious; i++)
        if (pursue_urge(self, (urge){given->curious[i], NULL, given->n_needs + i}))
            return true;
    return false;
}
