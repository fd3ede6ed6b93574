/* The conditions of actions. One sees the actor's place, whatever it or its rules name, and
 * any agent or place that it leads to. That keeps its cost apart from the size of the world. */
#include <stdlib.h>

#include "common/base/text.h"
#include "common/logic/model.h"
#include "common/logic/print.h"
#include "world/state.h"

typedef struct {
    world *owner;
    facts known;
    bool follows_doors, follows_ties; /* What lies one of these away is seen too. */
} surroundings;

static void state_facts_of(surroundings *self, entity which) {
    scene_add_thing(&self->known, &self->owner->words,
                    world_describe(self->owner, &self->owner->percept_memory, which, true));
}

static void state_pair(surroundings *self, const char *name, entity one, entity other) {
    world *owner = self->owner;
    scene_add_fact(&self->known, &owner->words, name, world_name(owner, one),
                   world_name(owner, other));
    scene_add_fact(&self->known, &owner->words, name, world_name(owner, other),
                   world_name(owner, one));
}

static void state_facts_within(surroundings *self, entity which, bool goes_on);

static void state_neighbours(surroundings *self, uint32_t index, bool goes_on) {
    id_list neighbours = {0};
    map_list_neighbours(self->owner->scenario, index, &neighbours);
    vec_each (to, &neighbours) {
        if (!world_is_open_between(self->owner, index, *to))
            continue;
        state_pair(self, LEADS_TO, a_place(index), a_place(*to));
        if (goes_on)
            state_facts_within(self, a_place(*to), false);
    }
    vec_free(&neighbours);
}

static void state_ties(surroundings *self, uint32_t agent, bool goes_on) {
    vec_each (each, &self->owner->bodies[agent].ties) {
        state_pair(self, self->owner->scenario->networks.items[each->network].name, an_agent(agent),
                   an_agent(each->other));
        if (goes_on)
            state_facts_within(self, an_agent(each->other), false);
    }
}

/* The entity and all that is within it. */
static void state_facts_within(surroundings *self, entity which, bool goes_on) {
    world *owner = self->owner;
    if (world_place_of(owner, which) == NONE)
        return;
    state_facts_of(self, which);
    if (which.kind == A_PLACE) {
        vec_each (agent, &world_place(owner, which.index)->agents)
            state_facts_within(self, an_agent(*agent), goes_on);
    }
    if (which.kind == A_PLACE && self->follows_doors)
        state_neighbours(self, which.index, goes_on);
    if (which.kind == AN_AGENT && self->follows_ties)
        state_ties(self, which.index, goes_on);
    owner->scratch.count = 0;
    world_list_contents(owner, which, true, &owner->scratch);
    if (which.kind == A_PLACE)
        world_list_doors(owner, which.index, &owner->scratch);
    vec_each (index, &owner->scratch)
        state_facts_of(self, an_object(*index));
}

static void state_facts_named_in(surroundings *self, const rule *condition) {
    for (uint32_t i = 0; i < condition->body_count; i++) {
        const literal *each = &condition->body[i];
        for (uint32_t k = 0; k < each->count; k++) {
            bool is_a_type = each->predicate == PREDICATE_TYPE && k == 1;
            if (term_is_constant(each->args[k]) && !is_a_type)
                state_facts_within(
                    self, world_find(self->owner, symbols_text(&self->owner->words, each->args[k])),
                    true);
        }
    }
}

static bool is_used(world *self, const bool *used, const char *name) {
    uint32_t predicate = symbols_predicate_named(&self->words, name, 2);
    return predicate < names_count(&self->scenario->words.predicates) && used[predicate];
}

/* Which argument says what a condition is about. What is held says who holds it. */
static term subject_of(world *self, const literal *condition, const bool *is_bound) {
    bool is_holding =
        condition->count == 2 &&
        text_equal(symbols_predicate_name(&self->words, condition->predicate), "holding");
    for (uint32_t i = 0; i < MIN(condition->count, is_holding ? 2U : 1U); i++) {
        term each = condition->args[i];
        if (term_is_constant(each) ||
            (term_is_variable(each) && is_bound[term_variable_index(each)]))
            return each;
    }
    return TERM_ANY;
}

static model *judge(const surroundings *self) {
    world *owner = self->owner;
    return model_new(&(model_options){&owner->words, &self->known, &owner->scenario->rules,
                                      .common_sense = owner->common_sense});
}

static entity entity_named(const surroundings *self, term name) {
    return world_find(self->owner, symbols_text(&self->owner->words, name));
}

static void state_facts_about(surroundings *self, entity which) {
    if (which.kind == A_PLACE)
        state_facts_of(self, which);
    else
        state_facts_within(self, which, false);
}

/* States whatever the first `count` conditions make of the variable, unless it is an object
 * elsewhere. */
static void follow(surroundings *self, rule condition, uint32_t count, term variable,
                   term *bindings) {
    facts found = {0};
    condition.body_count = count;
    condition.head = (literal){.count = 1, .args = &variable};
    model *truth = judge(self);
    model_collect(truth, &condition, bindings, &found);
    model_destroy(truth);
    const relation *rows = facts_relation(&found, 0);
    uint32_t here = world_place_of(self->owner, entity_named(self, bindings[VARIABLE_AGENT]));
    for (uint32_t row = 0; rows && row < rows->count; row++) {
        entity which = entity_named(self, *relation_row(rows, row));
        if (which.kind != AN_OBJECT || world_place_of(self->owner, which) == here)
            state_facts_about(self, which);
    }
    facts_free(&found);
}

/* What each condition is about, or TERM_ANY. Returns whether none has to look round the place. */
static bool list_subjects(surroundings *self, const rule *condition, term *subjects) {
    world *owner = self->owner;
    const scenario_spec *scenario = owner->scenario;
    bool *is_bound = arena_new(&owner->percept_memory, condition->variable_count, sizeof *is_bound);
    bool is_narrow = !self->follows_doors;
    memset(is_bound, true, GIVEN_VARIABLES);
    memset(subjects, 0xff, condition->body_count * sizeof *subjects);
    for (const literal *each = condition->body; each < rule_end(condition);
         each = literal_next(each)) {
        bool is_derived =
            literal_has_predicate(each) && theory_defines(&scenario->rules, each->predicate);
        bool is_about_one =
            literal_has_predicate(each) && !is_derived &&
            !scene_tells_time(scenario->plan->clock,
                              symbols_predicate_name(&owner->words, each->predicate), each->count);
        term subject = subjects[each - condition->body] =
            is_about_one ? subject_of(owner, each, is_bound) : TERM_ANY;
        is_narrow &= !is_derived && each->kind != LITERAL_AGGREGATE &&
                     (!is_about_one || subject != TERM_ANY);
        for (uint32_t i = 0; i < (each->kind == LITERAL_AGGREGATE ? 1 : each->count); i++)
            if (term_is_variable(each->args[i]))
                is_bound[term_variable_index(each->args[i])] = true;
    }
    return is_narrow;
}

static void survey(surroundings *self, const rule *condition, uint32_t agent, entity target,
                   term *bindings) {
    world *owner = self->owner;
    const scenario_spec *scenario = owner->scenario;
    bool *used =
        arena_new(&owner->percept_memory, names_count(&scenario->words.predicates), sizeof *used);
    scenario_mark_predicates(scenario, condition, used);
    self->follows_doors = !scenario->has_own_leads_to && is_used(owner, used, LEADS_TO);
    vec_each (network, &scenario->networks)
        self->follows_ties |= is_used(owner, used, network->name);
    scene_add_time(&self->known, &owner->words, scenario->plan->clock, owner->tick,
                   &scenario->rules);

    term *subjects = arena_new(&owner->percept_memory, condition->body_count, sizeof *subjects);
    if (!list_subjects(self, condition, subjects)) {
        state_facts_within(self, a_place(owner->bodies[agent].place), true);
        if (world_place_of(owner, target) != owner->bodies[agent].place)
            state_facts_within(self, target, true);
        state_facts_named_in(self, condition);
        vec_each (helper, &scenario->rules.rules)
            if (used[helper->head.predicate])
                state_facts_named_in(self, helper);
    }
    for (uint32_t i = 0; i < condition->body_count; i++) {
        term known = term_resolve(subjects[i], bindings);
        if (known != TERM_ANY)
            state_facts_about(self, entity_named(self, known));
        else if (subjects[i] != TERM_ANY)
            follow(self, *condition, i, subjects[i], bindings);
    }
}

typedef struct {
    term *bindings;
    size_t count;
} solution;

static bool keep_first(void *context, const term *bindings) {
    solution *first = context;
    memcpy(first->bindings, bindings, first->count * sizeof *bindings);
    return false;
}

/* It binds the condition's variables. */
static bool meets_condition(world *self, const rule *condition, uint32_t agent, entity target,
                            term *bindings) {
    if (condition->body_count == 0)
        return true;
    surroundings nearby = {self};
    arena_reset(&self->percept_memory);
    survey(&nearby, condition, agent, target, bindings);
    model *truth = judge(&nearby);
    term *working =
        arena_copy(&self->percept_memory, bindings, condition->variable_count * sizeof *bindings);
    bool met = !model_match(truth, condition->body, condition->body_count, working, keep_first,
                            &(solution){bindings, condition->variable_count});
    met &= *self->fault.message || model_is_sound(truth, &self->fault);
    model_destroy(truth);
    facts_free(&nearby.known);
    return met;
}

static void explain(world *self, const rule *condition, const term *bindings, occasion *out) {
    for (uint32_t i = 0; i < condition->variable_count; i++)
        out->values[i] =
            bindings[i] == TERM_ANY ? constant_atom("") : symbols_value(&self->words, bindings[i]);
    self->draft.count = 0;
    print_body(&self->draft, &self->words, condition, bindings);
    out->cause.match = arena_text(&self->tick_memory, buffer_text(&self->draft));
}

/* `parties` are the agent, the target and the other. */
static failure attempt(world *self, uint32_t verb, const entity *parties, bool to_perform) {
    const action_spec *action = &self->scenario->actions.items[verb];
    uint32_t agent = parties[VARIABLE_AGENT].index;
    bool was_well = !*self->fault.message;
    term *bindings = rule_new_bindings(&action->condition);
    for (size_t i = 0; i < GIVEN_VARIABLES; i++)
        bindings[i] = symbols_atom(&self->words, world_name(self, parties[i]));
    occasion given = {
        action->effects,
        arena_new(&self->tick_memory, action->condition.variable_count, sizeof(constant)),
        .actor = agent, .chance = body_chance(self, agent, "effects"), .cause = WITS__CAUSE__INIT};
    given.cause.action = wire_text(names_text(&self->scenario->verbs, verb));
    given.cause.actor = world_name(self, an_agent(agent));
    failure obstacle =
        meets_condition(self, &action->condition, agent, parties[VARIABLE_TARGET], bindings)
            ? NO_FAILURE
            : FAILURE_OF_CONDITION;
    if (!obstacle && action->effects.count > 0)
        explain(self, &action->condition, bindings, &given);
    obstacle = obstacle ? obstacle : effects_try(self, &given, to_perform);
    spectacle seen = {0};
    if (to_perform)
        spectacle_begin(self, &seen, parties, verb, !obstacle);
    if (!obstacle && to_perform) {
        world_add_event(self, given.cause.action, agent, parties[VARIABLE_TARGET])->other =
            world_name(self, parties[VARIABLE_OTHER]);
        effects_apply(self, &given);
    }
    spectacle_end(self, &seen);
    if (was_well && *self->fault.message)
        error_prefix(&self->fault, "the action \"%s\" cannot be done: ", given.cause.action);
    free(bindings);
    return obstacle;
}

failure condition_obstacle(world *self, uint32_t agent, uint32_t verb, entity target,
                           entity other) {
    return self->scenario->actions.items[verb].source
               ? attempt(self, verb, (entity[]){an_agent(agent), target, other}, false)
               : NO_FAILURE;
}

failure condition_perform(world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    entity target = doing->target;
    failure obstacle =
        attempt(self, doing->verb, (entity[]){an_agent(agent), target, doing->other}, true);
    if (!obstacle && target.kind == AN_OBJECT)
        body_show(self, agent, (sighting){target.index, INSPECTED});
    return obstacle;
}
