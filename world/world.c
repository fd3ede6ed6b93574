/* The world's life, and the order of things within a tick. */
#include "common/base/limits.h"
#include "common/wire/digest.h"
#include "world/state.h"

world *world_new(const scenario_spec *scenario, taxonomy common_sense) {
    return world_new_revised(scenario, 0, common_sense);
}

world *world_new_revised(const scenario_spec *first, size_t revisions_made, taxonomy common_sense) {
    const scenario_spec *scenario =
        revisions_made > 0 ? first->revisions.items[revisions_made - 1].scenario : first;
    world *self = memory_new(1, sizeof *self);
    self->first_scenario = first;
    self->revisions_made = revisions_made;
    self->scenario = scenario;
    self->common_sense = common_sense;
    self->sensed.holds = memory_new(scenario->sensations.count, sizeof(bool));
    verbs_bind(self);
    self->usual_type = names_add(&self->adjectives, AGENT_TYPE);
    self->living = scenario->agents.count;
    symbols_copy(&self->words, &scenario->words);
    world_add_entities(self);
    laws_begin(self);
    return self;
}

void world_destroy(world *self) {
    if (!self)
        return;
    world_free_entities(self);
    vec_free(&self->behaviours);
    vec_free(&self->handlings);
    vec_free(&self->tallies);
    laws_free(self);
    world_free_views(self);
    symbols_free(&self->words);
    vec_free(&self->fact_bases);
    vec_free(&self->stale);
    vec_free(&self->steps);
    id_list *lists[] = {&self->active,       &self->restless,       &self->awake,
                        &self->stirred,      &self->changed_places, &self->scratch,
                        &self->came_or_went, &self->stimulated,     &self->sensed.members,
                        &self->spare_ids,    &self->changed_views};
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
        event->type = wire_text(world_type(self, about));
    wire_append(&self->tick_memory, &self->batch, events, event);
    return event;
}

Wits__Event *world_add_failure(world *self, const char *verb, entity about, failure cause) {
    bool exists = world_renew(self, about).kind != NOWHERE; /* What was made for a trial is gone. */
    Wits__Event *event = world_add_event(self, "failed", NONE, exists ? about : (entity){0});
    event->verb = wire_text(verb);
    event->reason = wire_text(failure_words(cause));
    return event;
}

void world_fold_changes(world *self) {
    if (self->laws.count > 0 && self->changes.count > MIB)
        digest_extend(&self->folded_changes, &self->changes);
}

static void digest_place(world *self, uint32_t index) {
    const place_spec *spec = map_place(self->scenario, index);
    digest_add_text(&self->changes, spec->name);
    digest_add_text(&self->changes, spec->type);
    digest_add_number(&self->changes, spec->sign);
    digest_add_message(&self->changes, &area_to_wire(&self->tick_memory, spec->area)->base);
    if (spec->attributes.count > 0)
        world_record_change(self, a_place(index));
}

static void digest_map(world *self) {
    const scenario_spec *scenario = self->scenario;
    for (uint32_t index = 0; index < scenario->places.count; index++)
        digest_place(self, index);
    vec_each (grid, &scenario->grids) {
        uint64_t shape[] = {grid->width, grid->height, grid->has_diagonals, grid->wraps};
        digest_place(self, grid->first);
        for (size_t i = 0; i < COUNT_OF(shape); i++)
            digest_add_number(&self->changes, shape[i]);
    }
    vec_each (door, &scenario->doors.doorways)
        digest_add_message(
            &self->changes,
            &doorway_to_wire(&self->tick_memory, door, world_name(self, a_place(door->to)))->base);
}

static void start(world *self) {
    const scenario_spec *scenario = self->scenario;
    digest_map(self);
    for (uint32_t index = 0; index < scenario->objects.count; index++)
        if (!scenario->objects.items[index].appears_later)
            object_bring_in(self, index);
    networks_draw(self);
    /* Those whose places are drawn come last, so that they take no room that another needs. */
    for (int is_drawn = 0; is_drawn <= 1; is_drawn++)
        for (uint32_t agent = 0; agent < scenario->agents.count; agent++)
            if (!scenario->agents.items[agent].joins_later &&
                (scenario->agents.items[agent].start.choices > 0) == is_drawn)
                body_join(self, agent);
    if (self->law_facts)
        world_attach(self, self->law_facts);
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
    engine_take_report(self, moves->engine);
    for (packed_reader piece = {.packed = moves->decisions}; packed_next(&piece);) {
        if (piece.index < moves->decisions->n_agents &&
            moves->decisions->agents[piece.index] < agent_count)
            memory_prefetch(&self->bodies[moves->decisions->agents[piece.index]], sizeof(body));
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

    actions_advance(self);

    objects_age(self);
    while (self->timers.count > 0 && (uint64_t)self->timers.items[0].key <= self->tick) {
        uint32_t agent = heap_pop(&self->timers).id;
        const body *sleeper = &self->bodies[agent];
        if (sleeper->alarm == self->tick)
            body_wake(self, agent);
        if (sleeper->doing.verb == VERB_WAIT && sleeper->doing.due_tick == self->tick)
            action_end(self, agent, NO_FAILURE);
    }
    schedule_advance(self);
}

static void finish_batch(world *self) {
    Wits__Batch *batch = &self->batch;
    vec_each (agent, &self->restless) {
        prefetch_body(self, &self->restless, agent, 1);
        body_wake(self, *agent);
    }
    senses_update(self);
    world_update_views(self);
    world_update_company(self);
    percepts_compose(self);
    self->packed = packed_view(&self->percepts);
    batch->percepts = &self->packed;
    batch->tick = self->tick;
    batch->busy |= self->doing_count > 0 || self->next_event < self->scenario->schedule.count ||
                   self->laws.count > 0 || self->until.standing || self->is_driven;
    vec_each (agent, &self->came_or_went) {
        if (self->bodies[*agent].present)
            wire_append(&self->tick_memory, batch, joined, *agent);
        else
            wire_append(&self->tick_memory, batch, left, *agent);
    }
    self->came_or_went.count = 0;
    for (size_t i = 0; i < batch->n_events; i++) {
        world_fold_changes(self);
        digest_add_event(&self->changes, batch->events[i]);
    }
    if (self->changes.count == 0)
        return;
    digest_extend(&self->folded_changes, &self->changes);
    batch->changes = wire_bytes((slice){
        arena_copy(&self->tick_memory, &self->folded_changes, sizeof(digest)), sizeof(digest)});
    self->folded_changes = (digest){0};
}

/* What has piled up is dropped between two batches, when nothing points into it. */
static void open_batch(world *self) {
    enum { SPARE_SYMBOLS = 256 };
    arena_reset(&self->tick_memory);
    wits__batch__init(&self->batch);
    self->batch.tick = self->tick;
    self->events_stated = 0;
    world_drop_stale_names(self);
    if (names_count(&self->words.constants) >
        2 * names_count(&self->scenario->words.constants) + SPARE_SYMBOLS) {
        symbols_free(&self->words);
        symbols_copy(&self->words, &self->scenario->words);
    }
    vec_each (base, &self->fact_bases)
        if (self->tick > 0 && fact_base_shed(*base))
            world_state_all_facts(self, *base);
}

/* Who is in sight or in earshot may change with the settings alone. */
static void tell_of_revisions(world *self, size_t from) {
    for (size_t i = from; i < self->revisions_made; i++)
        world_add_event(self, REVISION_EVENT, NONE, (entity){0})->reason =
            wire_text(self->first_scenario->revisions.items[i].words);
    for (uint32_t agent = 0; from < self->revisions_made && agent < self->tables[AN_AGENT].count;
         agent++)
        if (self->bodies[agent].present)
            world_disturb(self, self->bodies[agent].place);
}

const Wits__Batch *world_step(world *self, const Wits__Moves *moves, error *err) {
    size_t revisions_before = self->revisions_made;
    if (moves)
        world_revise(self);
    open_batch(self);
    tell_of_revisions(self, revisions_before);
    if (!moves)
        start(self);
    else if (apply_moves(self, moves))
        pass_time(self);
    else
        error_set(&self->fault, "the moves are malformed, or for another tick");
    laws_apply(self);
    self->batch.ends = laws_end_the_run(self);
    rewards_judge(self);
    if (*self->fault.message) {
        *err = self->fault;
        return NULL;
    }
    finish_batch(self);
    world_state_facts(self);
    engine_forget_retired(self);
    world_reclaim_rows(self);
    timers_drop_stale(self);
    return &self->batch;
}

static bool is_worth_stating(const world *self, entity which) {
    bool is_a_cell = which.kind == A_PLACE && which.index >= self->scenario->places.count;
    return is_a_cell ? !place_is_unchanged(self, which.index) : world_place_of(self, which) != NONE;
}

static size_t add_ties(const world *self, arena *memory, uint32_t agent, Wits__State *state) {
    size_t bytes = 0;
    vec_each (each, &self->bodies[agent].ties) {
        if (each->other < agent)
            continue;
        Wits__Tie *listed = tie_to_wire(self, memory, *each);
        listed->agent = world_name(self, an_agent(agent));
        wire_append(memory, state, ties, listed);
        bytes += wits__tie__get_packed_size(listed);
    }
    return bytes;
}

Wits__State *world_state_part(const world *self, arena *memory, entity *next, size_t most_bytes) {
    Wits__State *state = wire_new(memory, state);
    size_t bytes = 0;
    for (; next->kind <= AN_OBJECT; *next = (entity){next->kind + 1}) {
        for (; next->index < self->tables[next->kind].count; next->index++) {
            state->more = bytes >= most_bytes;
            if (state->more)
                return state;
            if (next->kind == AN_AGENT)
                bytes += add_ties(self, memory, next->index, state);
            if (!is_worth_stating(self, *next))
                continue;
            wire_append(memory, state, things, world_describe(self, memory, *next, true));
            bytes += wits__thing__get_packed_size(state->things[state->n_things - 1]);
        }
    }
    return state;
}

Wits__State *world_state(const world *self, arena *memory) {
    return world_state_part(self, memory, &(entity){0}, SIZE_MAX);
}
