/* What each agent sees. During a tick, objects are only nominated; whether one is really in sight
 * is decided here, once, on the state at the tick's end. */
#include "world/state.h"

void wake(world *self, uint32_t agent) {
    if (!self->bodies[agent].awake)
        vec_push(&self->awake, agent);
    self->bodies[agent].awake = true;
}

Wits__Percept *percept_for(world *self, uint32_t agent) {
    body *woken = &self->bodies[agent];
    wake(self, agent);
    self->batch.busy = true;
    if (!woken->percept)
        woken->percept = wire_new(&self->tick_memory, percept);
    return woken->percept;
}

void show(world *self, uint32_t agent, sighting seen) {
    percept_for(self, agent);
    vec_push(&self->bodies[agent].shown, seen);
}

void show_contents(world *self, uint32_t agent, entity container) {
    self->scratch.count = 0;
    list_contents(self, container, false, &self->scratch);
    vec_each (index, &self->scratch)
        show(self, agent, (sighting){*index, DRAWS_THE_EYE});
}

void announce_change(world *self, uint32_t index, bool draws_the_eye) {
    uint32_t within = place_of(self, an_object(index));
    if (within == NONE || self->places[within].agents.count == 0)
        return;
    sighting_list *changed = &self->places[within].changed;
    if (changed->count == 0)
        vec_push(&self->changed_places, within);
    vec_push(changed, (sighting){index, draws_the_eye ? DRAWS_THE_EYE : IF_NOTICED});
    vec_each (inner, &self->objects[index].contents)
        announce_change(self, *inner, draws_the_eye);
}

/* What an agent misses of a thing is the same on every look, so looking again is no help. */
static void blur(const world *self, const body *viewer, const object *seen, Wits__Thing *thing) {
    random_stream chance = {viewer->lot ^ seen->lot};
    thing->type_unseen = random_fraction(&chance) < self->plan->settings.unseen;
    thing->color_unseen = random_fraction(&chance) < self->plan->settings.unseen;
    thing->whereabouts_unseen = random_fraction(&chance) < self->plan->settings.unseen;
    if (thing->type_unseen)
        thing->type = wire_text("");
    if (thing->color_unseen)
        thing->color = wire_text("");
    if (thing->whereabouts_unseen) {
        thing->on = wire_text("");
        thing->n_inside = 0;
    }
}

static void look_at(world *self, body *viewer, Wits__Percept *percept, uint32_t index,
                    bool draws_the_eye) {
    object *seen = &self->objects[index];
    bool noticed = seen->noticed_mark == self->marks;
    if (seen->shown_mark == self->marks || (!noticed && !draws_the_eye))
        return;
    seen->shown_mark = self->marks;
    if (is_visible_from(self, an_object(index), viewer->place)) {
        Wits__Thing *thing = describe(self, &self->percept_memory, an_object(index),
                                      seen->inspected_mark == self->marks);
        if (!thing->inspected && seen->changed_mark != self->marks &&
            carrier_of(self, index) == NONE)
            blur(self, viewer, seen, thing);
        wire_append(&self->percept_memory, percept, things, thing);
        if (!noticed)
            vec_push(&viewer->noticed, index);
    } else if (noticed) {
        wire_append(&self->percept_memory, percept, gone, name_of(self, an_object(index)));
        id_list_remove(&viewer->noticed, index);
    }
}

static void add_things(world *self, body *viewer, Wits__Percept *percept) {
    const sighting_list *changed = &self->places[viewer->place].changed;
    if (viewer->shown.count == 0 && changed->count == 0)
        return;
    self->marks++;
    vec_each (seen, changed)
        self->objects[seen->object].changed_mark = self->marks;
    vec_each (index, &viewer->noticed)
        self->objects[*index].noticed_mark = self->marks;
    vec_each (seen, &viewer->shown)
        if (seen->attention == INSPECTED)
            self->objects[seen->object].inspected_mark = self->marks;
    vec_each (seen, &viewer->shown)
        look_at(self, viewer, percept, seen->object, true);
    /* Who has only just come in did not see these happen, and gets the glance alone. */
    vec_each (seen, changed)
        look_at(self, viewer, percept, seen->object,
                seen->attention != IF_NOTICED && !viewer->entered);
}

Wits__Place *describe_place(world *self, uint32_t index) {
    arena *memory = &self->percept_memory;
    const place_spec *spec = &self->plan->places.items[index];
    Wits__Place *wire = wire_new(memory, place);
    wire->name = wire_text(spec->name);
    wire->type = wire_text(spec->sign ? spec->type : "");
    wire->area = area_to_wire(memory, spec->area);
    vec_each (exit, door_map_exits(&self->plan->doors, index)) {
        const doorway *door = &self->plan->doors.doorways.items[*exit];
        wire_append(memory, wire, doors,
                    doorway_to_wire(memory, door, name_of(self, a_place(door->to))));
    }
    return wire;
}

/* A gesture at something that has since gone from the watcher's sight must not name it. */
static void drop_stale_pointings(const world *self, const body *viewer, Wits__Percept *percept) {
    size_t kept = 0;
    for (size_t i = 0; i < percept->n_pointings; i++)
        if (is_visible_from(self, scenario_find(self->plan, percept->pointings[i]->target),
                            viewer->place))
            percept->pointings[kept++] = percept->pointings[i];
    percept->n_pointings = kept;
}

static void compose_percept(world *self, uint32_t agent, bool must_wake) {
    body *viewer = &self->bodies[agent];
    if (!viewer->percept && !viewer->moved && self->places[viewer->place].changed.count == 0) {
        if (must_wake)
            packed_close(&self->percepts, agent);
        return;
    }
    arena_reset(&self->percept_memory);
    Wits__Percept *percept =
        viewer->percept ? viewer->percept : wire_new(&self->percept_memory, percept);
    if (viewer->entered)
        percept->entered = describe_place(self, viewer->place);
    if (viewer->survey != WITS__SURVEY__SURVEY_NONE)
        survey(self, agent);
    percept->survey = viewer->survey;
    add_things(self, viewer, percept);
    drop_stale_pointings(self, viewer, percept);
    bool sees_news = percept->n_things > 0 || percept->n_gone > 0;
    self->batch.busy |= sees_news;
    if (!must_wake && !sees_news)
        return;
    if (viewer->moved)
        percept->position = point_to_wire(&self->percept_memory, viewer->position);
    viewer->moved = false;
    packed_add(&self->percepts, agent, &percept->base);
}

void compose_percepts(world *self) {
    /* Bystanders are only candidates: a change that one does not see must not wake it. */
    vec_each (index, &self->changed_places) {
        vec_each (agent, &self->places[*index].agents)
            if (!self->bodies[*agent].awake)
                vec_push(&self->awake, *agent);
    }
    vec_sort(&self->awake, compare_ids);
    packed_clear(&self->percepts);
    vec_each (agent, &self->awake) {
        body *viewer = &self->bodies[*agent];
        if (viewer->present)
            compose_percept(self, *agent, viewer->awake);
        viewer->awake = viewer->entered = false;
        viewer->survey = WITS__SURVEY__SURVEY_NONE;
        viewer->shown.count = 0;
        viewer->percept = NULL;
    }
    vec_each (index, &self->changed_places)
        self->places[*index].changed.count = 0;
    self->awake.count = self->changed_places.count = 0;
}
