/* Which sensations reach each agent: from the smart objects around it, from the one that it is
 * working on, and from its body. An agent is looked at only when one of these may have changed. */
#include "world/state.h"

enum { MOST_THINGS_SENSED = 100 };

static void stimulate(world *self, uint32_t agent) {
    if (!self->bodies[agent].senses.is_listed)
        vec_push(&self->stimulated, agent);
    self->bodies[agent].senses.is_listed = true;
}

void senses_touch(world *self, uint32_t agent, const response *felt) {
    activity *doing = &self->bodies[agent].doing;
    senses *own = &self->bodies[agent].senses;
    own->contact = (stimulus){doing->target.index, doing->verb, true, &felt->gives};
    own->contact_is_new = doing->felt != felt;
    doing->felt = felt;
    stimulate(self, agent);
}

static int64_t farthest_range(const nature *smart) {
    return MAX(smart->ranges[SENSE_LOOK],
               MAX(smart->ranges[SENSE_LISTEN], smart->ranges[SENSE_SMELL]));
}

static int compare_stimuli(const void *left, const void *right) {
    const stimulus *a = left;
    const stimulus *b = right;
    return a->object != b->object ? COMPARE(a->object, b->object) : COMPARE(a->way, b->way);
}

/* A thing in view also says which senses it gives nothing to, so that an agent can tell that a
 * smell is gone. Sound and smell pass through lids. */
static void add_stimuli_of(world *self, const body *feeler, heap_entry near, stimulus_list *out) {
    const nature *smart = self->objects[near.id].spec->smart;
    bool in_view = world_shows(self, an_object(near.id), feeler->place) &&
                   !body_misses(self, feeler, an_object(near.id));
    for (passive_sense sense = SENSE_LOOK; sense < PASSIVE_SENSES; sense++) {
        const sensation_set *gives = &object_state_of(self, near.id)->passive[sense];
        if (near.key <= smart->ranges[sense] &&
            (in_view || (sense != SENSE_LOOK && gives->count > 0)))
            vec_push(out, (stimulus){near.id, sense, in_view, gives});
    }
}

static void index_smart_things(world *self, uint32_t index) {
    place *here = world_place(self, index);
    self->scratch.count = here->smart_things.count = 0;
    here->farthest_sensed = 0;
    world_list_contents(self, a_place(index), true, &self->scratch);
    vec_each (agent, &here->agents)
        world_list_contents(self, an_agent(*agent), true, &self->scratch);
    vec_each (thing, &self->scratch) {
        const nature *smart = self->objects[*thing].spec->smart;
        if (!smart)
            continue;
        vec_push(&here->smart_things, (figure){world_position(self, an_object(*thing)), *thing});
        here->farthest_sensed = MAX(here->farthest_sensed, farthest_range(smart));
    }
    nearby_arrange(&here->smart_things);
    here->smart_things_until = self->tick + 1;
}

static void list_stimuli(world *self, const body *feeler, stimulus_list *out) {
    const place *here = world_place(self, feeler->place);
    if (here->smart_things_until <= self->tick)
        index_smart_things(self, feeler->place);
    nearby_find_all(&here->smart_things, feeler->position, here->farthest_sensed,
                    &self->neighbours);
    self->nearest.count = out->count = 0;
    vec_each (thing, &self->neighbours)
        if (thing->distance <= farthest_range(self->objects[thing->id].spec->smart))
            heap_push(&self->nearest, thing->distance, thing->id);
    for (size_t i = 0; i < MOST_THINGS_SENSED && self->nearest.count > 0; i++)
        add_stimuli_of(self, feeler, heap_pop(&self->nearest), out);
    vec_sort(out, compare_stimuli);
}

static bool is_known(const stimulus_list *before, const stimulus *now) {
    const stimulus *same = before->count == 0 ? NULL
                                              : bsearch(now, before->items, before->count,
                                                        sizeof *now, compare_stimuli);
    return same && same->in_view == now->in_view && same->gives->count == now->gives->count &&
           (now->gives->count == 0 || memcmp(same->gives->items, now->gives->items,
                                             now->gives->count * sizeof(uint32_t)) == 0);
}

/* By name: the scenario's order would tell of what else it holds. */
static void list_by_name(world *self, const sensation_set *set, const bool *except,
                         Wits__Sensation ***out, size_t *count) {
    vec_each (id, set)
        if (!except || !except[*id])
            arena_append(&self->tick_memory, *out, *count,
                         self->scenario->sensations.items[*id].wire);
    memory_sort((void *)*out, *count, sizeof **out, compare_wire_sensations);
}

static void tell_of(world *self, const stimulus *fresh, const char *action, Wits__Sensing *news) {
    Wits__Stimulus *wire = wire_new(&self->tick_memory, stimulus);
    wire->thing = fresh->in_view ? world_name(self, an_object(fresh->object)) : wire_text("");
    wire->action = wire_text(action);
    list_by_name(self, fresh->gives, NULL, &wire->sensations, &wire->n_sensations);
    wire_append(&self->tick_memory, news, stimuli, wire);
}

static void sense_surroundings(world *self, uint32_t agent, Wits__Sensing *news) {
    body *feeler = &self->bodies[agent];
    senses *own = &feeler->senses;
    if (own->contact.gives)
        pool_add(&self->sensed, own->contact.gives);
    if (own->contact.gives && own->contact_is_new)
        tell_of(self, &own->contact, names_text(&self->scenario->verbs, own->contact.way), news);
    stimulus_list now = self->spare_stimuli;
    list_stimuli(self, feeler, &now);
    vec_each (each, &now) {
        pool_add(&self->sensed, each->gives);
        if (is_known(&own->stimuli, each))
            continue;
        tell_of(self, each, passive_sense_names[each->way], news);
        if (each->in_view && !id_list_has(&feeler->noticed, each->object))
            body_show(self, agent, (sighting){each->object, DRAWS_THE_EYE});
    }
    self->spare_stimuli = own->stimuli;
    own->stimuli = now;
}

static void sense_body(world *self, uint32_t agent) {
    senses *own = &self->bodies[agent].senses;
    const body_plan *rules = &self->bodies[agent].cohort->body;
    feelings_update(&own->feelings, rules, self->tick, &self->sensed);
    uint64_t due =
        own->contact.gives ? self->tick + 1 : feelings_due(&own->feelings, rules, self->tick);
    if (due && due != own->due)
        heap_push(&self->sense_timers, (int64_t)due, agent);
    own->due = due;
    own->contact.gives = NULL;
}

/* Moves the pool's sensations to the agent, and lists how they differ from those before. */
static void take_from_pool(world *self, senses *own, Wits__Sensing *news) {
    sensation_pool *now = &self->sensed;
    list_by_name(self, &(sensation_set){own->active.items, own->active.count}, now->holds,
                 &news->stopped, &news->n_stopped);
    id_list before = own->active;
    own->active = now->members;
    vec_each (id, &own->active)
        now->holds[*id] = false;
    vec_each (id, &before)
        now->holds[*id] = true;
    list_by_name(self, &(sensation_set){own->active.items, own->active.count}, now->holds,
                 &news->started, &news->n_started);
    now->members = before;
    pool_clear(now);
}

static void update_agent(world *self, uint32_t agent) {
    Wits__Sensing *news = wire_new(&self->tick_memory, sensing);
    sense_surroundings(self, agent, news);
    sense_body(self, agent);
    take_from_pool(self, &self->bodies[agent].senses, news);
    if (news->n_started + news->n_stopped + news->n_stimuli > 0)
        body_percept(self, agent)->sensing = news;
    if (news->n_started + news->n_stopped > 0)
        world_add_event(self, "sense", agent, (entity){0})->sensing = news;
}

static void stimulate_all_in(world *self, const id_list *places) {
    vec_each (index, places) {
        vec_each (agent, &world_place(self, *index)->agents)
            stimulate(self, *agent);
    }
}

void senses_update(world *self) {
    if (self->scenario->sensations.count > 0) {
        stimulate_all_in(self, &self->stirred);
        stimulate_all_in(self, &self->changed_places);
    }
    while (self->sense_timers.count > 0 &&
           (uint64_t)self->sense_timers.items[0].key <= self->tick) {
        uint32_t agent = heap_pop(&self->sense_timers).id;
        if (self->bodies[agent].senses.due == self->tick)
            stimulate(self, agent);
    }
    sort_ids(&self->stimulated, &self->spare_ids);
    vec_each (agent, &self->stimulated) {
        self->bodies[*agent].senses.is_listed = false;
        if (self->bodies[*agent].present)
            update_agent(self, *agent);
    }
    self->stimulated.count = 0;
}

void senses_end(world *self, uint32_t agent) {
    senses *own = &self->bodies[agent].senses;
    Wits__Sensing *news = wire_new(&self->tick_memory, sensing);
    take_from_pool(self, own, news);
    if (news->n_stopped > 0)
        world_add_event(self, "sense", agent, (entity){0})->sensing = news;
    senses_free(own);
    own->contact.gives = NULL;
    own->due = 0;
}

void senses_free(senses *self) {
    vec_free(&self->stimuli);
    vec_free(&self->active);
    feelings_free(&self->feelings);
}
