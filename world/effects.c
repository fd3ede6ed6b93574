/* Carrying out the effects that have passed their trial, and the scenario's events. */
#include "common/base/text.h"
#include "world/state.h"

static const char *const event_kinds[] = {
    [EFFECT_MOVE] = "move",     [EFFECT_SET] = "change",  [EFFECT_REMOVE] = "remove",
    [EFFECT_APPEAR] = "appear", [EFFECT_SPAWN] = "spawn", [EFFECT_TIE] = "tie",
    [EFFECT_UNTIE] = "untie"};

static constant value_of(world *self, const occasion *given, const property_change *change) {
    constant value = occasion_value(given, change->value);
    bool is_adjective =
        change->value.variable != NONE && text_is_among(change->name, WORDS("type", "color"));
    return is_adjective ? constant_atom(text_folded(&self->tick_memory, value.atom)) : value;
}

/* A law often matches again what it has seen to already. */
static bool is_idle(world *self, const occasion *given, const effect_step *step) {
    bool changes_nothing = step->what->kind == EFFECT_SET && *given->cause.law;
    for (size_t i = 0; changes_nothing && i < step->what->change_count; i++) {
        const property_change *change = &step->what->changes[i];
        changes_nothing =
            world_has_property(self, step->subject, change->name, value_of(self, given, change));
    }
    return changes_nothing;
}

static void set_properties(world *self, const occasion *given, const effect_step *step,
                           Wits__Cause *cause) {
    entity subject = step->subject;
    for (size_t i = 0; i < step->what->change_count; i++) {
        const property_change *change = &step->what->changes[i];
        constant value = value_of(self, given, change);
        const char *asked = state_asked_for(self, subject, change->name, value);
        if (asked)
            object_enter_state(self, subject.index,
                               nature_find_state(self->objects[subject.index].spec->smart, asked));
        else
            world_set(self, subject, change->name, value);
        Wits__Attribute *told = wire_new(&self->tick_memory, attribute);
        told->name = wire_text(change->name);
        told->value = constant_to_wire(&self->tick_memory, asked ? constant_atom(asked) : value);
        wire_append(&self->tick_memory, cause, changes, told);
    }
}

static void place_object(world *self, const occasion *given, const effect_step *step) {
    uint32_t index = step->subject.index;
    object *placed = &self->objects[index];
    const object_spec *spec = placed->spec;
    bool appears = step->what->kind == EFFECT_APPEAR;
    if (appears) { /* One with a name of its own may have been here before. */
        traits_reset(self, &placed->traits, spec->type, spec->color, spec->attributes);
        placed->lid = spec->lid;
        placed->size = spec->size;
    }
    point spot = appears && spec->start.has_spot
                     ? spec->start.spot
                     : object_landing_spot(self, index, step->destination, given->actor);
    object_move(self, index, step->destination,
                step->what->on_top || (appears && spec->start.on_top), spot);
    if (appears && spec->smart)
        object_enter_state(self, index, spec->smart->first_state);
    bool is_crowded = world_contents(self, step->destination)->count > MAX_OBJECTS_IN_A_PLACE;
    if (appears && is_crowded && !*self->fault.message)
        error_set(&self->fault,
                  "it has put more than %d objects in %s; narrow its condition, or remove some",
                  MAX_OBJECTS_IN_A_PLACE, world_name(self, step->destination));
}

static void give_birth(world *self, const occasion *given, const effect_step *step) {
    const cohort_spec *cohort = self->bodies[step->subject.index].cohort;
    bool is_at_its_start =
        cohort->start.has_spot && entity_equal(cohort->start.parent, step->destination);
    Wits__Birth *birth = wire_new(&self->tick_memory, birth);
    birth->agent = step->subject.index;
    birth->name = world_name(self, step->subject);
    birth->entry = cohort->seats->name;
    birth->law = given->cause.law;
    wire_append(&self->tick_memory, &self->batch, born, birth);
    self->living++;
    body_enter_world(self, birth->agent, step->destination.index,
                     is_at_its_start ? &cohort->start.spot : NULL);
}

static Wits__Event *log_step(world *self, const occasion *given, const effect_step *step) {
    const effect *what = step->what;
    const char *kind = event_kinds[what->kind];
    if (what->kind < EFFECT_SPAWN) {
        bool is_still_there = given->actor != NONE && self->bodies[given->actor].present;
        Wits__Event *event =
            world_add_event(self, kind, is_still_there ? given->actor : NONE, step->subject);
        event->object = world_name(self, step->subject);
        event->type = wire_text(world_type(self, step->subject));
        event->other = world_name(self, step->destination);
        return event;
    }
    Wits__Event *event =
        world_add_event(self, kind, step->subject.index,
                        what->kind == EFFECT_SPAWN ? (entity){0} : step->destination);
    if (what->kind == EFFECT_SPAWN) {
        event->object = self->bodies[step->subject.index].cohort->seats->name;
        event->type = wire_text(world_type(self, step->subject));
    } else {
        event->other = wire_text(self->scenario->networks.items[what->source].name);
    }
    return event;
}

static void apply_step(world *self, const occasion *given, const effect_step *step) {
    effect_kind kind = step->what->kind;
    entity subject = step->subject;
    if (is_idle(self, given, step) ||
        (kind >= EFFECT_TIE && !body_set_tie(self, step->what->source, subject.index,
                                             step->destination.index, kind == EFFECT_TIE)))
        return;
    if (kind == EFFECT_SPAWN)
        give_birth(self, given, step);
    else if (kind == EFFECT_MOVE && subject.kind == AN_AGENT)
        body_put(self, subject.index, step->destination.index);
    else if (kind == EFFECT_MOVE || kind == EFFECT_APPEAR)
        place_object(self, given, step);
    const object_state *before =
        subject.kind == AN_OBJECT ? object_state_of(self, subject.index) : NULL;
    Wits__Cause *cause = arena_copy(&self->tick_memory, &given->cause, sizeof given->cause);
    set_properties(self, given, step, cause);
    Wits__Event *event = log_step(self, given, step);
    event->cause = cause;
    if (kind == EFFECT_SET && before && before != object_state_of(self, subject.index))
        event->state = wire_text(object_state_of(self, subject.index)->name);
    if (kind == EFFECT_REMOVE && entity_equal(subject, an_agent(given->actor)))
        action_end(self, given->actor, NO_FAILURE);
    if (kind == EFFECT_REMOVE)
        (subject.kind == AN_AGENT ? body_remove : object_remove)(self, subject.index);
}

void effects_apply(world *self, const occasion *given) {
    vec_each (step, &self->steps)
        apply_step(self, given, step);
}

static void happen(world *self, const scheduled_event *event, entity subject) {
    const effect *what = &event->what;
    if (what->kind >= EFFECT_JOIN) {
        (what->kind == EFFECT_JOIN ? body_join : body_leave)(self, subject.index);
        return;
    }
    uint64_t salt =
        random_for_purpose(self->scenario->plan->seed, "event", world_name(self, subject)).state;
    occasion given = {{(effect *)what, 1}, NULL, subject, NONE, {salt + event->order},
                      WITS__CAUSE__INIT};
    failure obstacle = effects_try(self, &given, true);
    if (obstacle)
        world_add_failure(
            self, event_kinds[what->kind],
            what->kind == EFFECT_SPAWN ? (entity){0} : vec_last(&self->steps)->subject, obstacle);
    else
        effects_apply(self, &given);
}

void schedule_advance(world *self) {
    const scenario_spec *scenario = self->scenario;
    for (; self->next_event < scenario->schedule.count && !*self->fault.message;
         self->next_event++) {
        const scheduled_event *event = &scenario->schedule.items[self->next_event];
        if (event->tick > self->tick)
            return;
        entity subject = event->subjects.first;
        for (uint32_t i = 0; i < (subject.kind ? event->subjects.count : 1); i++, subject.index++)
            happen(self, event, subject);
        id_list newborn = {0};
        if (event->what.kind < EFFECT_JOIN)
            world_list_newborn(self, event->subjects, &newborn);
        vec_each (agent, &newborn)
            happen(self, event, an_agent(*agent));
        vec_free(&newborn);
        if (*self->fault.message)
            error_prefix(&self->fault, "one of the scenario's events cannot happen: ");
    }
}
