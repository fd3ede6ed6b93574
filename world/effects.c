/* What a scenario makes happen: scheduled events, and the actions that it defines. */
#include <inttypes.h>

#include "common/base/text.h"
#include "common/logic/model.h"
#include "common/logic/scene.h"
#include "world/state.h"

static const char *const event_kinds[] = {[EFFECT_MOVE] = "move",
                                          [EFFECT_SET] = "change",
                                          [EFFECT_REMOVE] = "remove",
                                          [EFFECT_APPEAR] = "appear"};

static constant value_of(const world *self, operand given, const term *bindings) {
    return given.variable == NONE || !bindings
               ? given.value
               : symbols_value(&self->scenario->words, bindings[given.variable]);
}

static entity entity_of(const world *self, operand given, const term *bindings) {
    constant value = value_of(self, given, bindings);
    return world_find(self, value.kind == CONSTANT_ATOM && value.atom ? value.atom : "");
}

/* Beside the agent whose action it is, if it is in that place; otherwise where the seed says. */
static point landing_spot(const world *self, uint32_t index, entity parent, uint32_t agent) {
    if (parent.kind != A_PLACE)
        return (point){0};
    if (agent != NONE && self->bodies[agent].place == parent.index)
        return self->bodies[agent].position;
    return area_random_spot(self->places[parent.index].spec->area,
                            &(random_stream){self->objects[index].lot + self->tick});
}

void object_bring_in(world *self, uint32_t index) {
    const location *start = &self->objects[index].spec->start;
    object_move(self, index, start->parent, start->on_top,
                start->has_spot ? start->spot : landing_spot(self, index, start->parent, NONE));
    if (self->objects[index].spec->smart)
        object_enter_state(self, index, self->objects[index].spec->smart->first_state);
}

/* The state that the effect asks for, or NULL if it asks for none that the object could have. */
static const char *state_asked_for(world *self, uint32_t index, const property_change *change,
                                   const term *bindings) {
    const object_state *now = object_state_of(self, index);
    if (!now || !now->name || !text_equal(change->name, STATE_ATTRIBUTE))
        return NULL;
    constant value = value_of(self, change->value, bindings);
    if (value.kind == CONSTANT_INTEGER)
        return arena_format(&self->tick_memory, "%" PRId64, value.integer);
    return value.kind == CONSTANT_ATOM ? text_folded(&self->tick_memory, value.atom) : "";
}

static uint32_t find_state(const world *self, uint32_t index, const char *name) {
    return nature_find_state(self->objects[index].spec->smart, name);
}

static bool is_a_move(const effect *what) {
    return what->kind == EFFECT_APPEAR || what->kind == EFFECT_MOVE;
}

static entity destination_of(const world *self, const effect *what, const term *bindings,
                             uint32_t index) {
    return what->kind == EFFECT_APPEAR ? world_renew(self, self->objects[index].spec->start.parent)
                                       : entity_of(self, what->destination, bindings);
}

static failure obstacle_to_effect(world *self, const effect *what, const term *bindings) {
    entity subject = entity_of(self, what->subject, bindings);
    if (subject.kind != AN_OBJECT)
        return FAILURE_NOT_AN_OBJECT;
    if (what->kind != EFFECT_APPEAR && world_place_of(self, subject) == NONE)
        return FAILURE_NOT_IN_THE_WORLD;
    for (size_t i = 0; i < what->change_count; i++) {
        const char *asked = state_asked_for(self, subject.index, &what->changes[i], bindings);
        if (asked && find_state(self, subject.index, asked) == NONE)
            return FAILURE_NO_SUCH_STATE;
    }
    if (!is_a_move(what))
        return NO_FAILURE;
    entity destination = destination_of(self, what, bindings, subject.index);
    return destination.kind == NOWHERE ? FAILURE_NO_SUCH_DESTINATION
                                       : object_obstacle(self, subject.index, destination);
}

/* An effect can stand in the way of a later one, so each is tried where those before it would leave
 * things. Nothing has changed when this returns. */
static failure obstacle_to_effects(world *self, const action_spec *action, const term *bindings) {
    VEC(trial_move) tried = {0};
    failure obstacle = NO_FAILURE;
    for (size_t i = 0; !obstacle && i < action->effect_count; i++) {
        const effect *what = &action->effects[i];
        obstacle = obstacle_to_effect(self, what, bindings);
        if (obstacle || what->kind == EFFECT_SET)
            continue;
        uint32_t index = entity_of(self, what->subject, bindings).index;
        entity destination =
            is_a_move(what) ? destination_of(self, what, bindings, index) : (entity){0};
        if (destination.kind == AN_OBJECT && world_place_of(self, destination) == NONE)
            obstacle = FAILURE_NO_SUCH_DESTINATION;
        else
            vec_push(&tried, object_try_move(self, index, destination));
    }
    while (tried.count > 0)
        object_undo_move(self, tried.items[--tried.count]);
    vec_free(&tried);
    return obstacle;
}

static void set_properties(world *self, uint32_t index, const effect *what, const term *bindings) {
    for (size_t i = 0; i < what->change_count; i++) {
        const property_change *change = &what->changes[i];
        const char *asked = state_asked_for(self, index, change, bindings);
        if (asked)
            object_enter_state(self, index, find_state(self, index, asked));
        else
            object_set(self, index, change->name, value_of(self, change->value, bindings));
    }
}

/* Nothing may stand in its way. */
static void change_object(world *self, const effect *what, const term *bindings, uint32_t agent) {
    uint32_t index = entity_of(self, what->subject, bindings).index;
    entity destination = destination_of(self, what, bindings, index);
    if (what->kind == EFFECT_APPEAR)
        object_bring_in(self, index);
    if (what->kind == EFFECT_MOVE)
        object_move(self, index, destination, what->on_top,
                    landing_spot(self, index, destination, agent));
    uint32_t state = self->objects[index].state;
    set_properties(self, index, what, bindings);
    Wits__Event *event = world_add_event(self, event_kinds[what->kind], agent, an_object(index));
    if (state != self->objects[index].state)
        event->state = wire_text(object_state_of(self, index)->name);
    if (is_a_move(what))
        event->other = world_name(self, destination);
    if (what->kind == EFFECT_REMOVE)
        object_move(self, index, (entity){0}, false, (point){0});
}

void effect_apply(world *self, const effect *what) {
    entity subject = entity_of(self, what->subject, NULL);
    if (what->kind == EFFECT_JOIN || what->kind == EFFECT_LEAVE) {
        if (subject.kind == AN_AGENT)
            (what->kind == EFFECT_JOIN ? body_join : body_leave)(self, subject.index);
        return;
    }
    failure obstacle = obstacle_to_effect(self, what, NULL);
    if (!obstacle) {
        change_object(self, what, NULL, NONE);
        return;
    }
    Wits__Event *event = world_add_event(self, "failed", NONE, subject);
    event->verb = wire_text(event_kinds[what->kind]);
    event->reason = wire_text(failure_words(obstacle));
}

static void state_facts_of(world *self, entity which, facts *out) {
    scene_add_thing(out, &self->scenario->words,
                    world_describe(self, &self->percept_memory, which, true));
}

/* The entity and all that is within it. */
static void state_facts_within(world *self, entity which, facts *out) {
    if (world_place_of(self, which) == NONE)
        return;
    state_facts_of(self, which, out);
    if (which.kind == A_PLACE) {
        vec_each (agent, &self->places[which.index].agents)
            state_facts_within(self, an_agent(*agent), out);
    }
    self->scratch.count = 0;
    world_list_contents(self, which, true, &self->scratch);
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
                    self, world_find(self, symbols_text(&self->scenario->words, each->args[k])),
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
    vec_each (helper, &self->scenario->rules.rules)
        state_facts_named_in(self, helper, &nearby);
    model *truth =
        model_new(&(model_options){&self->scenario->words, &nearby, &self->scenario->rules,
                                   .common_sense = self->common_sense});
    term *working =
        arena_copy(&self->percept_memory, bindings, condition->variable_count * sizeof *bindings);
    bool met = !model_match(truth, condition->body, condition->body_count, working, keep_first,
                            &(solution){bindings, condition->variable_count});
    if (!model_is_sound(truth, &self->fault)) {
        error_prefix(&self->fault, "the condition of \"%s\": ",
                     names_text(&self->scenario->verbs, self->bodies[agent].doing.verb));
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
    term *bindings = rule_new_bindings(&self->scenario->actions.items[doing->verb].condition);
    bindings[VARIABLE_AGENT] =
        symbols_atom(&self->scenario->words, world_name(self, an_agent(agent)));
    bindings[VARIABLE_TARGET] =
        symbols_atom(&self->scenario->words, world_name(self, doing->target));
    bindings[VARIABLE_OTHER] = symbols_atom(&self->scenario->words, world_name(self, doing->other));
    return bindings;
}

/* It binds the condition's variables. */
static failure obstacle_with(world *self, uint32_t agent, term *bindings) {
    const action_spec *action = &self->scenario->actions.items[self->bodies[agent].doing.verb];
    return meets_condition(self, agent, &action->condition, bindings)
               ? obstacle_to_effects(self, action, bindings)
               : FAILURE_OF_CONDITION;
}

failure effects_obstacle(world *self, uint32_t agent) {
    term *bindings = given_bindings(self, agent);
    failure obstacle = obstacle_with(self, agent, bindings);
    free(bindings);
    return obstacle;
}

failure effects_perform(world *self, uint32_t agent) {
    const activity *doing = &self->bodies[agent].doing;
    const action_spec *action = &self->scenario->actions.items[doing->verb];
    term *bindings = given_bindings(self, agent);
    failure obstacle = obstacle_with(self, agent, bindings);
    if (!obstacle) {
        world_add_event(self, names_text(&self->scenario->verbs, doing->verb), agent, doing->target)
            ->other = world_name(self, doing->other);
        for (size_t i = 0; i < action->effect_count; i++)
            change_object(self, &action->effects[i], bindings, agent);
        if (doing->target.kind == AN_OBJECT)
            body_show(self, agent, (sighting){doing->target.index, INSPECTED});
    }
    free(bindings);
    return obstacle;
}
