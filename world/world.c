/* The world's life, and the order of things within a tick. */
#include "common/wire/digest.h"
#include "world/state.h"

world *world_new(scenario_spec *scenario, taxonomy common_sense) {
    world *self = memory_new(1, sizeof *self);
    self->scenario = scenario;
    self->common_sense = common_sense;
    self->places = memory_new(scenario->places.count, sizeof *self->places);
    self->bodies = memory_new(scenario->agents.count, sizeof *self->bodies);
    self->objects = memory_new(scenario->objects.count, sizeof *self->objects);
    self->sensed.holds = memory_new(scenario->sensations.count, sizeof(bool));
    uint64_t seed = scenario->plan->seed;
    for (uint32_t agent = 0; agent < scenario->agents.count; agent++) {
        const agent_spec *spec = &scenario->agents.items[agent];
        self->bodies[agent] = (body){.name = spec->name,
                                     .speed = scenario->cohorts.items[spec->cohort].speed,
                                     .doing.verb = NONE,
                                     .lot = random_for_purpose(seed, "lot", spec->name).state,
                                     .eyes = random_for_purpose(seed, "eyes", spec->name)};
        if (scenario->cohorts.items[spec->cohort].wakes_every_tick)
            vec_push(&self->restless, agent);
    }
    for (size_t index = 0; index < scenario->objects.count; index++) {
        const object_spec *spec = &scenario->objects.items[index];
        self->objects[index] = (object){.color = spec->color,
                                        .lid = spec->lid,
                                        .attributes = spec->attributes,
                                        .attribute_count = spec->attribute_count,
                                        .lot = random_for_purpose(seed, "lot", spec->name).state};
    }
    return self;
}

void world_destroy(world *self) {
    if (!self)
        return;
    for (size_t i = 0; i < self->scenario->places.count; i++) {
        vec_free(&self->places[i].contents);
        vec_free(&self->places[i].agents);
        vec_free(&self->places[i].changed);
        vec_free(&self->places[i].looks);
        vec_free(&self->places[i].biggest_first);
        vec_free(&self->places[i].crowd);
        vec_free(&self->places[i].smart_things);
    }
    for (body *each = self->bodies; each < self->bodies + self->scenario->agents.count; each++) {
        vec_free(&each->contents);
        vec_free(&each->doing.route);
        vec_free(&each->noticed);
        vec_free(&each->company);
        vec_free(&each->shown);
        senses_free(&each->senses);
        free(each->doing.named_target);
        free(each->seeking);
    }
    for (size_t i = 0; i < self->scenario->objects.count; i++) {
        vec_free(&self->objects[i].contents);
        vec_free(&self->objects[i].looks);
        release_attributes(&self->objects[i]);
    }
    free(self->places);
    free(self->bodies);
    free(self->objects);
    id_list *lists[] = {&self->active,       &self->restless,       &self->awake,
                        &self->stirred,      &self->changed_places, &self->scratch,
                        &self->came_or_went, &self->stimulated,     &self->sensed.members,
                        &self->spare_ids};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vec_free(lists[i]);
    vec_free(&self->timers);
    vec_free(&self->state_timers);
    vec_free(&self->sense_timers);
    vec_free(&self->nearest);
    vec_free(&self->neighbours);
    vec_free(&self->draft);
    vec_free(&self->spare_stimuli);
    free(self->sensed.holds);
    vec_free(&self->changes);
    route_finder_free(&self->routes);
    packed_free(&self->percepts);
    arena_free(&self->tick_memory);
    arena_free(&self->percept_memory);
    free(self);
}

Wits__Event *add_event(world *self, const char *kind, uint32_t agent, entity about) {
    Wits__Event *event = wire_new(&self->tick_memory, event);
    event->kind = wire_text(kind);
    uint32_t within = place_of(self, agent == NONE ? about : an_agent(agent));
    if (within != NONE)
        event->place = name_of(self, a_place(within));
    if (agent != NONE) {
        event->agent = name_of(self, an_agent(agent));
        event->position = point_to_wire(&self->tick_memory, self->bodies[agent].position);
        event->walked = self->bodies[agent].walked;
    }
    if (about.kind > A_PLACE)
        event->object = name_of(self, about);
    if (about.kind == AN_OBJECT)
        event->type = wire_text(self->scenario->objects.items[about.index].type);
    wire_append(&self->tick_memory, &self->batch, events, event);
    return event;
}

static void start(world *self) {
    const scenario_spec *scenario = self->scenario;
    vec_each (spec, &scenario->places) {
        digest_add_text(&self->changes, spec->name);
        digest_add_text(&self->changes, spec->type);
        digest_add_number(&self->changes, spec->sign);
        digest_add_message(&self->changes, &area_to_wire(&self->tick_memory, spec->area)->base);
    }
    vec_each (door, &scenario->doors.doorways)
        digest_add_message(
            &self->changes,
            &doorway_to_wire(&self->tick_memory, door, name_of(self, a_place(door->to)))->base);
    for (uint32_t index = 0; index < scenario->objects.count; index++)
        if (!scenario->objects.items[index].appears_later)
            bring_in_object(self, index);
    for (uint32_t agent = 0; agent < scenario->agents.count; agent++)
        if (!scenario->agents.items[agent].joins_later)
            join_world(self, agent);
}

static void apply_decision(world *self, uint32_t agent, const Wits__Decision *decision) {
    body *decider = &self->bodies[agent];
    const char *speech_failure = carry_speech(self, agent, decision);
    if (decision->action)
        start_action(self, agent, decision->action, speech_failure);
    uint64_t alarm = MIN(MAX(decision->wake_at, self->tick + 1), INT64_MAX);
    if (decision->wake_at && alarm != decider->alarm) {
        decider->alarm = alarm;
        heap_push(&self->timers, (int64_t)alarm, agent);
    }
}

static bool apply_moves(world *self, const Wits__Moves *moves) {
    size_t agent_count = self->scenario->agents.count;
    if (moves->tick != self->tick || !packed_is_sound(moves->decisions))
        return false;
    for (size_t i = 0; i < moves->n_lost; i++) {
        if (moves->lost[i] >= agent_count)
            return false;
        self->bodies[moves->lost[i]].lost = true;
        leave_world(self, moves->lost[i]);
    }
    for (packed_reader piece = {.packed = moves->decisions}; packed_next(&piece);) {
        const Wits__Decision *decision = wire_decode(&self->tick_memory, decision, piece.bytes);
        if (!decision || piece.agent >= agent_count)
            return false;
        if (self->bodies[piece.agent].present)
            apply_decision(self, piece.agent, decision);
    }
    return true;
}

static void pass_time(world *self) {
    self->tick++;
    term first_new = names_count(&self->scenario->words.constants);
    advance_activities(self);
    /* Or an action that counts would add a symbol each time. */
    symbols_drop_numbers(&self->scenario->words, first_new);
    age_objects(self);
    while (self->timers.count > 0 && (uint64_t)self->timers.items[0].key <= self->tick) {
        uint32_t agent = heap_pop(&self->timers).id;
        const body *sleeper = &self->bodies[agent];
        if (sleeper->alarm == self->tick)
            wake(self, agent);
        if (sleeper->doing.verb == VERB_WAIT && sleeper->doing.due_tick == self->tick)
            end_action(self, agent, NULL);
    }
    for (; self->next_event < self->scenario->schedule.count &&
           self->scenario->schedule.items[self->next_event].tick <= self->tick;
         self->next_event++)
        apply_scheduled_effect(self, &self->scenario->schedule.items[self->next_event].what);
}

static void finish_batch(world *self) {
    Wits__Batch *batch = &self->batch;
    vec_each (agent, &self->restless) {
        prefetch_body(self, &self->restless, agent, 1);
        wake(self, *agent);
    }
    update_senses(self);
    update_company(self);
    compose_percepts(self);
    self->packed = packed_view(&self->percepts);
    batch->percepts = &self->packed;
    batch->tick = self->tick;
    batch->busy |= self->doing_count > 0 || self->next_event < self->scenario->schedule.count;
    vec_each (agent, &self->came_or_went) {
        if (self->bodies[*agent].present)
            wire_append(&self->tick_memory, batch, joined, *agent);
        else
            wire_append(&self->tick_memory, batch, left, *agent);
    }
    self->came_or_went.count = 0;
    for (size_t i = 0; i < batch->n_events; i++)
        digest_add_message(&self->changes, &batch->events[i]->base);
    if (self->changes.count == 0)
        return;
    digest *hash = arena_new(&self->tick_memory, 1, sizeof *hash);
    digest_extend(hash, &self->changes);
    batch->changes = wire_bytes((slice){hash->bytes, sizeof hash->bytes});
}

const Wits__Batch *world_step(world *self, const Wits__Moves *moves, error *err) {
    arena_reset(&self->tick_memory);
    wits__batch__init(&self->batch);
    if (!moves)
        start(self);
    else if (apply_moves(self, moves))
        pass_time(self);
    else
        error_set(&self->fault, "the moves are malformed, or for another tick");
    finish_batch(self);
    drop_stale_timers(self);
    if (*self->fault.message)
        *err = self->fault;
    return *self->fault.message ? NULL : &self->batch;
}

Wits__State *world_state(const world *self, arena *memory) {
    Wits__State *state = wire_new(memory, state);
    size_t counts[] = {[A_PLACE] = self->scenario->places.count,
                       [AN_AGENT] = self->scenario->agents.count,
                       [AN_OBJECT] = self->scenario->objects.count};
    for (entity which = {A_PLACE, 0}; which.kind <= AN_OBJECT; which.kind++)
        for (which.index = 0; which.index < counts[which.kind]; which.index++)
            if (place_of(self, which) != NONE)
                wire_append(memory, state, things, describe(self, memory, which, true));
    return state;
}
