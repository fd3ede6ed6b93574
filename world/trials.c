/* Whether some effects can all happen. One can stand in the way of a later one, so each is tried
 * where those before it would leave things, and all that is then undone. */
#include <inttypes.h>

#include "common/base/text.h"
#include "world/state.h"

typedef struct {
    uint32_t agent, place;
    bool was_present;
} trial_walk;

typedef struct {
    world *owner;
    occasion *given;
    VEC(trial_move) moves;
    VEC(trial_walk) walks;
    VEC(making) made;
    size_t born, tied;
} trial;

constant occasion_value(const occasion *self, operand given) {
    return given.variable == NONE ? given.value : self->values[given.variable];
}

static entity entity_of(const trial *self, operand given) {
    const entity *known = self->given->entities;
    if (known && given.variable != NONE && known[given.variable].kind != NOWHERE)
        return world_renew(self->owner, known[given.variable]);
    constant value = occasion_value(self->given, given);
    return value.kind == CONSTANT_ATOM ? world_find(self->owner, value.atom) : (entity){0};
}

const char *state_asked_for(world *self, entity subject, const char *name, constant value) {
    const object_state *now =
        subject.kind == AN_OBJECT ? object_state_of(self, subject.index) : NULL;
    if (!now || !now->name || !text_equal(name, STATE_ATTRIBUTE))
        return NULL;
    if (value.kind == CONSTANT_INTEGER)
        return arena_format(&self->tick_memory, "%" PRId64, value.integer);
    return value.kind == CONSTANT_ATOM ? text_folded(&self->tick_memory, value.atom) : "";
}

static bool is_fit(entity subject, const char *name, constant value) {
    bool is_word = value.kind == CONSTANT_ATOM;
    double number = value.kind == CONSTANT_INTEGER ? (double)value.integer
                    : is_word                      ? 0
                                                   : value.decimal;
    if (text_equal(name, "lid"))
        return subject.kind == AN_OBJECT && is_word &&
               text_is_among(value.atom, WORDS("open", "closed"));
    if (text_equal(name, "size"))
        return subject.kind == AN_OBJECT && number * METRE >= 1 && number * METRE <= MAX_COORDINATE;
    if (text_equal(name, "color"))
        return subject.kind != A_PLACE && is_word;
    return !text_equal(name, "type") || (is_word && *value.atom);
}

static failure try_changes(trial *self, const effect *what, entity subject) {
    for (const property_change *change = what->changes;
         change && change < what->changes + what->change_count; change++) {
        constant value = occasion_value(self->given, change->value);
        const char *asked = state_asked_for(self->owner, subject, change->name, value);
        if (asked &&
            nature_find_state(self->owner->objects[subject.index].spec->smart, asked) == NONE)
            return FAILURE_NO_SUCH_STATE;
        if (!is_fit(subject, change->name, value))
            return FAILURE_UNFIT_VALUE;
    }
    return NO_FAILURE;
}

/* `index` is NONE for out of the world. */
static void set_whereabouts(world *self, uint32_t agent, uint32_t index) {
    body *moved = &self->bodies[agent];
    if (moved->present)
        world_place(self, moved->place)->expected--;
    moved->present = index != NONE;
    if (moved->present)
        world_place(self, moved->place = index)->expected++;
}

static void try_walk(trial *self, uint32_t agent, uint32_t index) {
    const body *moved = &self->owner->bodies[agent];
    vec_push(&self->walks, (trial_walk){agent, moved->place, moved->present});
    set_whereabouts(self->owner, agent, index);
}

static entity destination_of(trial *self, const effect_step *step, const location *start) {
    const effect *what = step->what;
    bool is_given = what->destination.variable != NONE || *what->destination.value.atom;
    named_entities group =
        what->any.source || !start ? what->any : (named_entities){start->parent, start->choices};
    if (is_given)
        return entity_of(self, what->destination);
    return group.count || group.source
               ? world_draw(self->owner, group, step->subject.kind == AN_AGENT,
                            &self->given->chance)
               : group.first;
}

/* `start` is for one that the effect does not say where to put. */
static failure try_placing(trial *self, effect_step *step, const location *start) {
    world *owner = self->owner;
    entity subject = step->subject;
    step->destination = destination_of(self, step, start);
    uint32_t within = world_place_of(owner, step->destination);
    if (subject.kind == AN_AGENT && within == NONE)
        return step->what->any.source ? FAILURE_FULL : FAILURE_NO_SUCH_DESTINATION;
    if (subject.kind == AN_AGENT) {
        if (within != world_place_of(owner, subject) && !place_has_room(owner, within))
            return FAILURE_FULL;
        step->destination = a_place(within);
        try_walk(self, subject.index, within);
        return NO_FAILURE;
    }
    /* The scenario's events may fill a box, or an agent's hands, before those come in. */
    bool is_gone =
        step->destination.kind == NOWHERE ||
        (step->destination.kind == AN_AGENT && owner->bodies[step->destination.index].is_removed);
    if (is_gone || (within == NONE && self->given->values))
        return FAILURE_NO_SUCH_DESTINATION;
    failure obstacle = object_obstacle(owner, subject.index, step->destination);
    if (!obstacle)
        vec_push(&self->moves, object_try_move(owner, subject.index, step->destination));
    return obstacle;
}

static failure try_removal(trial *self, entity subject) {
    world *owner = self->owner;
    if (subject.kind == AN_OBJECT) {
        vec_push(&self->moves, object_try_move(owner, subject.index, (entity){0}));
        return NO_FAILURE;
    }
    const body *leaver = &owner->bodies[subject.index];
    vec_each (held, &leaver->contents)
        if (entity_equal(owner->objects[*held].parent, subject))
            vec_push(&self->moves, object_try_move(owner, *held, a_place(leaver->place)));
    try_walk(self, subject.index, NONE);
    return NO_FAILURE;
}

/* Going on would only bury the cause, so the run stops. */
static failure pass_limit(world *self, const char *what, size_t limit, const char *remedy) {
    if (!*self->fault.message)
        error_set(&self->fault, "it would make more than %zu %s; %s", limit, what, remedy);
    return FAILURE_FULL;
}

static failure try_tie(trial *self, effect_step *step) {
    step->destination = entity_of(self, step->what->destination);
    if (step->subject.kind != AN_AGENT || step->destination.kind != AN_AGENT ||
        entity_equal(step->subject, step->destination))
        return FAILURE_NOT_AN_AGENT;
    if (step->what->kind == EFFECT_TIE && self->owner->tie_count + ++self->tied > MAX_TIES)
        return pass_limit(self->owner, "ties", MAX_TIES, "narrow its condition");
    return world_place_of(self->owner, step->destination) == NONE ? FAILURE_NOT_IN_THE_WORLD
                                                                  : NO_FAILURE;
}

static failure try_on_subject(trial *self, effect_step *step) {
    const effect *what = step->what;
    entity subject = step->subject =
        self->given->subject.kind ? self->given->subject : entity_of(self, what->subject);
    if (subject.kind == NOWHERE)
        return what->subject.variable == NONE ? FAILURE_NOT_IN_THE_WORLD : FAILURE_NOT_AN_OBJECT;
    if (world_place_of(self->owner, subject) == NONE)
        return FAILURE_NOT_IN_THE_WORLD;
    if (what->kind == EFFECT_SET)
        return try_changes(self, what, subject);
    if (what->kind >= EFFECT_TIE)
        return try_tie(self, step);
    if (subject.kind == A_PLACE)
        return FAILURE_NOT_AN_OBJECT;
    if (subject.kind == AN_OBJECT && self->owner->objects[subject.index].spec->is_door)
        return FAILURE_FIXED;
    return what->kind == EFFECT_MOVE ? try_placing(self, step, NULL) : try_removal(self, subject);
}

/* Where a variable gives the type, `types` may have defaults for it. */
static const char *type_to_make(trial *self, const effect *what, uint32_t *prototype) {
    const scenario_spec *scenario = self->owner->scenario;
    const char *type = scenario_prototype(scenario, *prototype)->type;
    for (size_t i = 0; i < what->change_count; i++) {
        constant value = occasion_value(self->given, what->changes[i].value);
        if (text_equal(what->changes[i].name, "type") && value.kind == CONSTANT_ATOM && *value.atom)
            type = text_folded(&self->owner->tick_memory, value.atom);
    }
    for (uint32_t other = what->source + 1; other < what->source + what->source_count; other++)
        *prototype =
            text_equal(scenario_prototype(scenario, other)->type, type) ? other : *prototype;
    return type;
}

static entity make(trial *self, entity_kind kind, uint32_t prototype, const char *stem) {
    vec_push(&self->made, world_make(self->owner, kind, prototype, stem));
    return vec_last(&self->made)->made;
}

static failure try_appearance(trial *self, effect_step *step) {
    world *owner = self->owner;
    const entity_table *table = &owner->tables[AN_OBJECT];
    uint32_t prototype =
        self->given->subject.kind ? self->given->subject.index : step->what->source;
    if (prototype < owner->scenario->objects.count) {
        step->subject = an_object(prototype);
        if (owner->objects[prototype].parent.kind != NOWHERE)
            return FAILURE_NAME_TAKEN;
    } else if (table->count - table->vacant.count >= owner->scenario->objects.count + MAX_OBJECTS) {
        return pass_limit(owner, "objects", MAX_OBJECTS, "narrow its condition, or remove some");
    } else {
        const char *stem =
            text_joined(&owner->tick_memory, type_to_make(self, step->what, &prototype));
        step->subject = make(self, AN_OBJECT, prototype, stem);
    }
    return try_placing(self, step, &owner->objects[step->subject.index].spec->start);
}

static failure try_birth(trial *self, effect_step *step) {
    const scenario_spec *scenario = self->owner->scenario;
    const cohort_spec *cohort = &scenario->cohorts.items[step->what->source];
    if (self->owner->living + ++self->born > scenario->settings.most_agents)
        return pass_limit(self->owner, "agents alive at once", scenario->settings.most_agents,
                          "let some die, or raise the world's `most agents`");
    step->subject = make(self, AN_AGENT, step->what->source, cohort->seats->name);
    return try_placing(self, step, &cohort->start);
}

static failure try_step(trial *self, const effect *what) {
    effect_step step = {what};
    bool makes = what->kind == EFFECT_APPEAR || what->kind == EFFECT_SPAWN;
    failure obstacle = !makes                       ? try_on_subject(self, &step)
                       : what->kind == EFFECT_SPAWN ? try_birth(self, &step)
                                                    : try_appearance(self, &step);
    if (what->made != NONE)
        self->given->values[what->made] = constant_atom(world_name(self->owner, step.subject));
    vec_push(&self->owner->steps, step);
    return obstacle || !makes ? obstacle : try_changes(self, what, step.subject);
}

static failure try_effect(trial *self, const effect *what) {
    constant copies = occasion_value(self->given, what->copies);
    if (copies.kind != CONSTANT_INTEGER || copies.integer < 0)
        return FAILURE_UNFIT_VALUE;
    if (copies.integer > MAX_COPIES_AT_ONCE)
        return pass_limit(self->owner, "copies at once", MAX_COPIES_AT_ONCE, "lower its `count`");
    failure obstacle = NO_FAILURE;
    for (int64_t copy = 0; !obstacle && copy < copies.integer; copy++)
        obstacle = try_step(self, what);
    return obstacle;
}

failure effects_try(world *self, occasion *given, bool to_keep) {
    trial tried = {self, given};
    failure obstacle = NO_FAILURE;
    self->steps.count = 0;
    for (size_t i = 0; !obstacle && i < given->effects.count; i++)
        obstacle = try_effect(&tried, &given->effects.items[i]);
    while (tried.moves.count > 0)
        object_undo_move(self, tried.moves.items[--tried.moves.count]);
    while (tried.walks.count > 0) {
        trial_walk last = tried.walks.items[--tried.walks.count];
        set_whereabouts(self, last.agent, last.was_present ? last.place : NONE);
    }
    while ((obstacle || !to_keep) && tried.made.count > 0)
        world_unmake(self, tried.made.items[--tried.made.count]);
    vec_free(&tried.moves);
    vec_free(&tried.walks);
    vec_free(&tried.made);
    return obstacle;
}
