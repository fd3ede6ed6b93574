/* What a scenario makes happen: scheduled events, and the actions that it defines. */
#include <inttypes.h>

#include "common/logic/model.h"
#include "common/logic/scene.h"
#include "common/text.h"
#include "world/state.h"

static const char *const event_kinds[] = {[EFFECT_MOVE] = "move",
                                          [EFFECT_SET] = "change",
                                          [EFFECT_REMOVE] = "remove",
                                          [EFFECT_APPEAR] = "appear"};

static constant value_of(const world *self, operand given, const term *bindings) {
    return given.variable == NONE || !bindings
               ? given.value
               : symbols_value(&self->plan->words, bindings[given.variable]);
}

static entity entity_of(const world *self, operand given, const term *bindings) {
    constant value = value_of(self, given, bindings);
    return scenario_find(self->plan, value.kind == CONSTANT_ATOM && value.atom ? value.atom : "");
}

/* Beside the agent whose action it is, if it is in that place; otherwise where the seed says. */
static point landing_spot(const world *self, uint32_t index, entity parent, uint32_t agent) {
    if (parent.kind != A_PLACE)
        return (point){0};
    if (agent != NONE && self->bodies[agent].place == parent.index)
        return self->bodies[agent].position;
    return area_random_spot(self->plan->places.items[parent.index].area,
                            &(random_stream){self->objects[index].lot + self->tick});
}

void bring_in_object(world *self, uint32_t index) {
    const location *start = &self->plan->objects.items[index].start;
    move_object(self, index, start->parent, start->on_top,
                start->has_spot ? start->spot : landing_spot(self, index, start->parent, NONE));
    if (self->plan->objects.items[index].smart)
        enter_state(self, index, self->plan->objects.items[index].smart->first_state);
}

/* The state that the effect asks for, or NULL if it asks for none that the object could have. */
static const char *state_asked_for(world *self, uint32_t index, const property_change *change,
                                   const term *bindings) {
    const object_state *now = state_of(self, index);
    if (!now || !now->name || !text_equal(change->name, STATE_ATTRIBUTE))
        return NULL;
    constant value = value_of(self, change->value, bindings);
    if (value.kind == CONSTANT_INTEGER)
        return arena_format(&self->tick_memory, "%" PRId64, value.integer);
    return value.kind == CONSTANT_ATOM ? text_folded(&self->tick_memory, value.atom) : "";
}

static const char *set_properties(world *self, uint32_t index, const effect *what,
                                  const term *bindings) {
    for (size_t i = 0; i < what->change_count; i++) {
        const property_change *change = &what->changes[i];
        const char *asked = state_asked_for(self, index, change, bindings);
        uint32_t state =
            asked ? nature_find_state(self->plan->objects.items[index].smart, asked) : NONE;
        if (asked && state == NONE)
            return "no such state";
        if (asked)
            enter_state(self, index, state);
        else
            set_property(self, index, change->name, value_of(self, change->value, bindings));
    }
    return NULL;
}

static const char *change_object(world *self, const effect *what, const term *bindings,
                                 uint32_t index, uint32_t agent) {
    entity destination = what->kind == EFFECT_APPEAR ? self->plan->objects.items[index].start.parent
                                                     : entity_of(self, what->destination, bindings);
    bool moves = what->kind == EFFECT_APPEAR || what->kind == EFFECT_MOVE;
    if (what->kind != EFFECT_APPEAR && place_of(self, an_object(index)) == NONE)
        return "not in the world";
    const char *obstacle = moves ? obstacle_to_moving(self, index, destination) : NULL;
    if (obstacle || (moves && destination.kind == NOWHERE))
        return obstacle ? obstacle : "no such destination";
    if (what->kind == EFFECT_APPEAR)
        bring_in_object(self, index);
    if (what->kind == EFFECT_MOVE)
        move_object(self, index, destination, what->on_top,
                    landing_spot(self, index, destination, agent));
    uint32_t state = self->objects[index].state;
    obstacle = set_properties(self, index, what, bindings);
    if (obstacle)
        return obstacle;
    Wits__Event *event = add_event(self, event_kinds[what->kind], agent, an_object(index));
    if (state != self->objects[index].state)
        event->state = wire_text(state_of(self, index)->name);
    if (moves)
        event->other = name_of(self, destination);
    if (what->kind == EFFECT_REMOVE)
        move_object(self, index, (entity){0}, false, (point){0});
    return NULL;
}

void apply_effect(world *self, const effect *what, const term *bindings, uint32_t agent) {
    entity subject = entity_of(self, what->subject, bindings);
    const char *failure = NULL;
    if (what->kind == EFFECT_JOIN)
        join_world(self, subject.index);
    else if (what->kind == EFFECT_LEAVE)
        leave_world(self, subject.index);
    else
        failure = subject.kind == AN_OBJECT
                      ? change_object(self, what, bindings, subject.index, agent)
                      : "not an object";
    if (failure) {
        Wits__Event *event = add_event(self, "failed", agent, subject);
        event->verb = wire_text(event_kinds[what->kind]);
        event->reason = wire_text(failure);
    }
}

static void state_facts_of(world *self, entity which, facts *out) {
    scene_add_thing(out, &self->plan->words, describe(self, &self->percept_memory, which, true));
}

/* The entity and all that is within it. */
static void state_facts_within(world *self, entity which, facts *out) {
    if (place_of(self, which) == NONE)
        return;
    state_facts_of(self, which, out);
    if (which.kind == A_PLACE) {
        vec_each (agent, &self->places[which.index].agents)
            state_facts_within(self, an_agent(*agent), out);
    }
    self->scratch.count = 0;
    list_contents(self, which, true, &self->scratch);
    vec_each (index, &self->scratch)
        state_facts_of(self, an_object(*index), out);
}

static void state_facts_named_in(world *self, const rule *condition, facts *out) {
    for (uint32_t i = 0; i < condition->body_count; i++) {
        const literal *each = &condition->body[i];
        for (uint32_t k = 0; k < each->count; k++) {
            bool is_a_type = each->predicate == PREDICATE_TYPE && k == 1;
            if (term_is_constant(each->args[k]) && !is_a_type)
                state_facts_within(
                    self,
                    scenario_find(self->plan, symbols_text(&self->plan->words, each->args[k])),
                    out);
        }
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

/* A condition sees the actor's place and whatever it or the scenario's rules name, which keeps its
 * cost apart from the size of the world. */
static bool meets_condition(world *self, uint32_t agent, const rule *condition, term *bindings) {
    if (condition->body_count == 0)
        return true;
    facts nearby = {0};
    state_facts_within(self, a_place(self->bodies[agent].place), &nearby);
    state_facts_named_in(self, condition, &nearby);
    vec_each (helper, &self->plan->rules.rules)
        state_facts_named_in(self, helper, &nearby);
    model *truth = model_new(&(model_options){&self->plan->words, &nearby, &self->plan->rules,
                                              .common_sense = self->common_sense});
    term *working =
        arena_copy(&self->percept_memory, bindings, condition->variable_count * sizeof *bindings);
    bool met = !model_match(truth, condition->body, condition->body_count, working, keep_first,
                            &(solution){bindings, condition->variable_count});
    if (!model_is_sound(truth, &self->fault)) {
        error_prefix(&self->fault, "the condition of \"%s\": ",
                     names_text(&self->plan->verbs, self->bodies[agent].doing.verb));
        met = false;
    }
    model_destroy(truth);
    facts_free(&nearby);
    arena_reset(&self->percept_memory);
    return met;
}

/* The caller frees them. */
static term *given_bindings(world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    term *bindings = rule_new_bindings(&self->plan->actions.items[doing->verb].condition);
    bindings[VARIABLE_AGENT] = symbols_atom(&self->plan->words, name_of(self, an_agent(agent)));
    bindings[VARIABLE_TARGET] = symbols_atom(&self->plan->words, name_of(self, doing->target));
    bindings[VARIABLE_OTHER] = symbols_atom(&self->plan->words, name_of(self, doing->other));
    return bindings;
}

const char *obstacle_to_defined_action(world *self, uint32_t agent) {
    const action_spec *action = &self->plan->actions.items[self->bodies[agent].doing.verb];
    term *bindings = given_bindings(self, agent);
    bool met = meets_condition(self, agent, &action->condition, bindings);
    free(bindings);
    return met ? NULL : action->otherwise;
}

const char *perform_defined_action(world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    const action_spec *action = &self->plan->actions.items[doing->verb];
    term *bindings = given_bindings(self, agent);
    bool met = meets_condition(self, agent, &action->condition, bindings);
    if (met) {
        add_event(self, names_text(&self->plan->verbs, doing->verb), agent, doing->target)->other =
            name_of(self, doing->other);
        for (size_t i = 0; i < action->effect_count; i++)
            apply_effect(self, &action->effects[i], bindings, agent);
        if (doing->target.kind == AN_OBJECT)
            show(self, agent, (sighting){doing->target.index, INSPECTED});
    }
    free(bindings);
    return met ? NULL : action->otherwise;
}
