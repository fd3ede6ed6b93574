/* The world's life, and the order of things within a tick. */
#include "common/wire/digest.h"
#include "world/state.h"

world *world_new(scenario_spec *scenario, taxonomy common_sense) {
    world *self = memory_new(1, sizeof *self);
    self->scenario = scenario;
    self->common_sense = common_sense;
    self->sensed.holds = memory_new(scenario->sensations.count, sizeof(bool));
    verbs_bind(self);
    for (entity row = {A_PLACE}; row.kind <= AN_OBJECT; row.kind++)
        for (row.index = 0; row.index < scenario_count(scenario, row.kind); row.index++) {
            world_add_row(self, row.kind);
            world_fill_row(self, row, row.index, scenario_name_of(scenario, row));
        }
    for (size_t i = 0; i < scenario->doors.doorways.count; i += 2)
        door_map_join(&self->doors, scenario->doors.doorways.items[i]);
    return self;
}

void world_destroy(world *self) {
    if (!self)
        return;
    world_free_entities(self);
    vec_free(&self->behaviours);
    vec_free(&self->tallies);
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

Wits__Event *world_add_event(world *self, const char *kind, uint32_t agent, entity about) {
    Wits__Event *event = wire_new(&self->tick_memory, event);
    event->kind = wire_text(kind);
    uint32_t within = world_place_of(self, agent == NONE ? about : an_agent(agent));
    if (within != NONE)
        event->place = world_name(self, a_place(within));
    if (agent != NONE) {
        event->agent = world_name(self, an_agent(agent));
        event->position = point_to_wire(&self->tick_memory, self->bodies[agent].position);
        event->walked = self->bodies[agent].walked;
    }
    if (about.kind > A_PLACE)
        event->object = world_name(self, about);
    if (about.kind == AN_OBJECT)
        event->type = wire_text(self->objects[about.index].spec->type);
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
    vec_each (door, &self->doors.doorways)
        digest_add_message(
            &self->changes,
            &doorway_to_wire(&self->tick_memory, door, world_name(self, a_place(door->to)))->base);
    for (uint32_t index = 0; index < scenario->objects.count; index++)
        if (!scenario->objects.items[index].appears_later)
            object_bring_in(self, index);
    for (uint32_t agent = 0; agent < scenario->agents.count; agent++)
        if (!scenario->agents.items[agent].joins_later)
            body_join(self, agent);
}

static void apply_decision(world *self, uint32_t agent, const Wits__Decision *decision) {
    body *decider = &self->bodies[agent];
    failure speech_failure = speech_carry(self, agent, decision);
    if (decision->action)
        action_start(self, agent, decision->action, speech_failure);
    uint64_t alarm = MIN(MAX(decision->wake_at, self->tick + 1), INT64_MAX);
    if (decision->wake_at && alarm != decider->alarm) {
        decider->alarm = alarm;
        heap_push(&self->timers, (int64_t)alarm, agent);
    }
}

static bool apply_moves(world *self, const Wits__Moves *moves) {
    size_t agent_count = self->tables[AN_AGENT].count;
    if (moves->tick != self->tick || !packed_is_sound(moves->decisions))
        return false;
    for (size_t i = 0; i < moves->n_lost; i++) {
        if (moves->lost[i] >= agent_count)
            return false;
        self->bodies[moves->lost[i]].lost = true;
        body_leave(self, moves->lost[i]);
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
    actions_advance(self);
    /* Or an action that counts would add a symbol each time. */
    symbols_drop_numbers(&self->scenario->words, first_new);
    objects_age(self);
    while (self->timers.count > 0 && (uint64_t)self->timers.items[0].key <= self->tick) {
        uint32_t agent = heap_pop(&self->timers).id;
        const body *sleeper = &self->bodies[agent];
        if (sleeper->alarm == self->tick)
            body_wake(self, agent);
        if (sleeper->doing.verb == VERB_WAIT && sleeper->doing.due_tick == self->tick)
            action_end(self, agent, NO_FAILURE);
    }
    for (; self->next_event < self->scenario->schedule.count &&
           self->scenario->schedule.items[self->next_event].tick <= self->tick;
         self->next_event++)
        effect_apply(self, &self->scenario->schedule.items[self->next_event].what);
}

static void finish_batch(world *self) {
    Wits__Batch *batch = &self->batch;
    vec_each (agent, &self->restless) {
        prefetch_body(self, &self->restless, agent, 1);
        body_wake(self, *agent);
    }
    senses_update(self);
    world_update_company(self);
    percepts_compose(self);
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

void world_open_batch(world *self) {
    if (self->batch_is_open)
        return;
    self->batch_is_open = true;
    arena_reset(&self->tick_memory);
    wits__batch__init(&self->batch);
    self->batch.tick = self->tick;
    world_drop_stale_names(self);
}

const Wits__Batch *world_step(world *self, const Wits__Moves *moves, error *err) {
    world_open_batch(self);
    if (!moves)
        start(self);
    else if (apply_moves(self, moves))
        pass_time(self);
    else
        error_set(&self->fault, "the moves are malformed, or for another tick");
    finish_batch(self);
    self->batch_is_open = false;
    world_reclaim_rows(self);
    timers_drop_stale(self);
    if (*self->fault.message)
        *err = self->fault;
    return *self->fault.message ? NULL : &self->batch;
}

Wits__State *world_state(const world *self, arena *memory) {
    Wits__State *state = wire_new(memory, state);
    for (entity which = {A_PLACE}; which.kind <= AN_OBJECT; which.kind++)
        for (which.index = 0; which.index < self->tables[which.kind].count; which.index++)
            if (world_place_of(self, which) != NONE)
                wire_append(memory, state, things, world_describe(self, memory, which, true));
    return state;
}
