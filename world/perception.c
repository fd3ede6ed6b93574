/* What each agent sees. During a tick, objects are only nominated; whether one is really in sight
 * is decided here, once, on the state at the tick's end. */
#include "world/encoding.h"
#include "world/state.h"

body *body_alert(world *self, uint32_t agent) {
    body_wake(self, agent);
    self->batch.busy = self->bodies[agent].has_news = true;
    return &self->bodies[agent];
}

Wits__Percept *body_percept(world *self, uint32_t agent) {
    body *woken = body_alert(self, agent);
    if (!woken->percept)
        woken->percept = wire_new(&self->tick_memory, percept);
    return woken->percept;
}

slice world_keep_draft(world *self) {
    return slice_copy(&self->tick_memory, self->draft.items, self->draft.count);
}

void body_show(world *self, uint32_t agent, sighting seen) {
    body *viewer = body_alert(self, agent);
    vec_push(&viewer->shown, seen);
}

void body_show_contents(world *self, uint32_t agent, entity container) {
    self->scratch.count = 0;
    world_list_contents(self, container, false, &self->scratch);
    vec_each (index, &self->scratch)
        body_show(self, agent, (sighting){*index, DRAWS_THE_EYE});
}

static void announce_in(world *self, uint32_t within, uint32_t index, bool draws_the_eye) {
    sighting_list *changed = &world_place(self, within)->changed;
    if (changed->count == 0)
        vec_push(&self->changed_places, within);
    vec_push(changed, (sighting){index, draws_the_eye ? DRAWS_THE_EYE : IF_NOTICED});
    vec_each (inner, &self->objects[index].contents)
        announce_in(self, within, *inner, draws_the_eye);
}

void object_announce(world *self, uint32_t index, bool draws_the_eye) {
    const object_spec *spec = self->objects[index].spec;
    uint32_t sides[] = {world_place_of(self, an_object(index)),
                        spec->is_door ? spec->beyond : NONE};
    for (size_t i = 0; i < COUNT_OF(sides) && sides[i] != NONE; i++) {
        world_change_view(self, sides[i]);
        if (world_place(self, sides[i])->agents.count > 0)
            announce_in(self, sides[i], index, draws_the_eye);
    }
}

/* What an agent misses of a thing is the same on every look, so looking again is no help. */
void body_blur(const world *self, const body *viewer, const object *seen, Wits__Thing *thing) {
    random_stream chance = {viewer->lot ^ seen->lot};
    thing->type_unseen = random_fraction(&chance) < self->scenario->settings.unseen;
    thing->color_unseen = random_fraction(&chance) < self->scenario->settings.unseen;
    thing->whereabouts_unseen = random_fraction(&chance) < self->scenario->settings.unseen;
    if (thing->type_unseen)
        thing->type = wire_text("");
    if (thing->color_unseen)
        thing->color = wire_text("");
    if (thing->whereabouts_unseen) {
        thing->on = wire_text("");
        thing->n_inside = 0;
    }
}

/* A door is in the place of whoever looks at it. */
static void turn_to_face(world *self, uint32_t from_place, uint32_t index, Wits__Thing *door) {
    if (from_place != self->objects[index].spec->beyond)
        return;
    door->beyond = door->place;
    door->place = world_name(self, a_place(from_place));
    door->position = point_to_wire(&self->percept_memory,
                                   world_position_from(self, an_object(index), from_place));
}

static void add_thing(world *self, const body *viewer, uint32_t index) {
    object *seen = &self->objects[index];
    buffer *out = &self->percepts.joined;
    bool inspected = seen->inspected_mark == self->marks;
    bool in_passing = !inspected && !seen->spec->is_door && object_carrier(self, index) == NONE;
    bool blurred =
        in_passing && seen->changed_mark != self->marks && self->scenario->settings.unseen > 0;
    bool is_alike_for_all = in_passing && !blurred;
    if (!is_alike_for_all || seen->looks.count == 0) {
        Wits__Thing *thing =
            world_describe(self, &self->percept_memory, an_object(index), inspected);
        if (blurred)
            body_blur(self, viewer, seen, thing);
        if (seen->spec->is_door)
            turn_to_face(self, viewer->place, index, thing);
        wire_add_message(is_alike_for_all ? &seen->looks : out, TAG_PERCEPT_THINGS, &thing->base);
    }
    if (is_alike_for_all)
        buffer_add(out, seen->looks.items, seen->looks.count);
}

/* What is gone waits in the draft, since it follows all the things. */
static void look_at(world *self, body *viewer, uint32_t index, bool draws_the_eye) {
    object *seen = &self->objects[index];
    bool noticed = seen->noticed_mark == self->marks;
    if (seen->shown_mark == self->marks || (!noticed && !draws_the_eye))
        return;
    seen->shown_mark = self->marks;
    if (body_misses(self, viewer, an_object(index)) && seen->inspected_mark != self->marks)
        return; /* Out of sight is not gone. */
    if (world_shows(self, an_object(index), viewer->place)) {
        add_thing(self, viewer, index);
        if (!noticed)
            vec_push(&viewer->noticed, index);
        if (seen->inspected_mark == self->marks)
            id_list_add(&viewer->inspected, index);
    } else if (noticed) {
        encode_text(&self->draft, TAG_PERCEPT_GONE, world_name(self, an_object(index)));
        id_list_remove(&viewer->noticed, index);
        id_list_remove(&viewer->inspected, index);
    }
}

static void add_things(world *self, body *viewer) {
    const sighting_list *changed = &world_place(self, viewer->place)->changed;
    if (viewer->shown.count == 0 && changed->count == 0)
        return;
    vec_each (seen, &viewer->shown)
        memory_prefetch(&self->objects[seen->object], sizeof(object));
    vec_each (seen, &viewer->shown) {
        vec_prefetch(&self->objects[seen->object].looks);
        memory_prefetch(&self->objects[seen->object].spec->is_door, 1);
    }
    self->marks++;
    self->draft.count = 0;
    vec_each (seen, changed)
        self->objects[seen->object].changed_mark = self->marks;
    vec_each (index, &viewer->noticed)
        self->objects[*index].noticed_mark = self->marks;
    vec_each (seen, &viewer->shown)
        if (seen->attention == INSPECTED)
            self->objects[seen->object].inspected_mark = self->marks;
    vec_each (seen, &viewer->shown)
        look_at(self, viewer, seen->object, true);
    /* Who has only just come in did not see these happen, and gets the glance alone. */
    vec_each (seen, changed)
        look_at(self, viewer, seen->object, seen->attention != IF_NOTICED && !viewer->entered);
    buffer_add(&self->percepts.joined, self->draft.items, self->draft.count);
}

/* A gesture at something that has since gone from the watcher's sight must not name it. */
static void add_pointings(world *self, const body *viewer) {
    for (size_t i = 0; i < viewer->gesture_count; i++)
        if (world_shows(self, an_object(viewer->gestures[i].object), viewer->place) &&
            !body_misses(self, viewer, an_object(viewer->gestures[i].object)))
            wire_add_message(&self->percepts.joined, TAG_PERCEPT_POINTINGS,
                             &viewer->gestures[i].wire->base);
}

static void encode_door(world *self, uint32_t from, uint32_t to, buffer *out) {
    uint32_t thing = map_door_object(self->scenario, from, to);
    size_t opening = wire_open(out, TAG_PLACE_DOORS);
    encode_text(out, TAG_DOOR_TO, world_name(self, a_place(to)));
    if (self->scenario->settings.doors_seen == DOORS_WHOLE) {
        doorway way = map_doorway(self->scenario, from, to);
        encode_point(out, TAG_DOOR_AT, way.at);
        if (!point_equal(way.at, way.exit))
            encode_point(out, TAG_DOOR_EXIT, way.exit);
    }
    if (thing != NONE)
        encode_text(out, TAG_DOOR_NAME, self->scenario->objects.items[thing].name);
    wire_close(out, opening);
}

static void encode_place(world *self, uint32_t index, buffer *out) {
    const scenario_spec *scenario = self->scenario;
    size_t opening = wire_open(out, TAG_PERCEPT_ENTERED);
    encode_text(out, TAG_PLACE_NAME, world_name(self, a_place(index)));
    if (map_place(scenario, index)->sign)
        encode_text(out, TAG_PLACE_TYPE, world_type(self, a_place(index)));
    wire_add_message(out, TAG_PLACE_AREA,
                     &area_to_wire(&self->percept_memory, map_area(scenario, index))->base);
    self->scratch.count = 0;
    if (scenario->settings.doors_seen != DOORS_UNSEEN)
        map_list_neighbours(scenario, index, &self->scratch);
    vec_each (to, &self->scratch)
        encode_door(self, index, *to, out);
    wire_close(out, opening);
}

static void add_place(world *self, uint32_t index) {
    buffer *looks = &world_place(self, index)->looks;
    buffer *out = &self->percepts.joined;
    size_t start = out->count;
    if (looks->count > 0) {
        buffer_add(out, looks->items, looks->count);
        return;
    }
    encode_place(self, index, out);
    buffer_add(looks, out->items + start, out->count - start);
}

static void add_traits(world *self, unsigned field, entity which, bool with_type) {
    const traits *now = world_traits(self, which);
    buffer *out = &self->percepts.joined;
    size_t opening = wire_open(out, field);
    encode_text(out, TAG_THING_NAME, world_name(self, which));
    encode_text(out, TAG_THING_TYPE, with_type ? world_type(self, which) : "");
    encode_text(out, TAG_THING_COLOR, names_text(&self->adjectives, now->color));
    encode_number(out, TAG_THING_INSPECTED, true);
    vec_each (each, &now->attributes)
        encode_attribute(out, TAG_THING_ATTRIBUTES, each->name, each->value);
    wire_close(out, opening);
}

static void add_circumstances(world *self, uint32_t agent) {
    const body *viewer = &self->bodies[agent];
    buffer *out = &self->percepts.joined;
    if (viewer->tells_own)
        add_traits(self, TAG_PERCEPT_OWN, an_agent(agent), true);
    if (viewer->tells_here)
        add_traits(self, TAG_PERCEPT_HERE, a_place(viewer->place),
                   map_place(self->scenario, viewer->place)->sign);
    if (viewer->tells_ties) {
        size_t opening = wire_open(out, TAG_PERCEPT_TIES);
        vec_each (each, &viewer->ties)
            wire_add_message(out, TAG_TIES_TIES,
                             &tie_to_wire(self, &self->percept_memory, *each)->base);
        wire_close(out, opening);
    }
    buffer_add(out, viewer->new_views.bytes, viewer->new_views.size);
}

static void compose_percept(world *self, uint32_t agent, bool must_wake) {
    body *viewer = &self->bodies[agent];
    buffer *out = &self->percepts.joined;
    arena_reset(&self->percept_memory);
    size_t start = out->count;
    if (viewer->moved)
        encode_point(out, TAG_PERCEPT_POSITION, viewer->position);
    if (viewer->entered)
        add_place(self, viewer->place);
    if (viewer->outcome)
        encode_outcome(out, viewer->outcome);
    if (viewer->survey != WITS__SURVEY__SURVEY_NONE)
        world_survey(self, agent);
    encode_number(out, TAG_PERCEPT_SURVEY, viewer->survey);
    size_t before_things = out->count;
    add_things(self, viewer);
    bool sees_news = out->count > before_things;
    self->batch.busy |= sees_news;
    if (!must_wake && !sees_news) {
        out->count = start;
        return;
    }
    buffer_add(out, viewer->new_company.bytes, viewer->new_company.size);
    add_pointings(self, viewer);
    for (size_t i = 0; i < viewer->heard_count; i++)
        buffer_add(out, viewer->heard[i]->bytes, viewer->heard[i]->size);
    if (viewer->percept)
        wire_encode(out, &viewer->percept->base);
    add_circumstances(self, agent);
    viewer->moved = false;
    packed_close(&self->percepts, agent);
}

static void forget_news(body *viewer) {
    viewer->has_news = viewer->entered = false;
    viewer->tells_own = viewer->tells_here = viewer->tells_ties = false;
    viewer->survey = WITS__SURVEY__SURVEY_NONE;
    viewer->shown.count = 0;
    viewer->outcome = NULL;
    viewer->new_company.size = viewer->new_views.size = viewer->heard_count =
        viewer->gesture_count = 0;
    viewer->percept = NULL;
}

/* In steps, each of which reads what the one before has asked for. */
ALWAYS_INLINE void prefetch_viewers(const world *self, const uint32_t *current) {
    enum { FARTHEST = 2 * PREFETCH_AHEAD };
    if (vec_last(&self->awake) - current < FARTHEST)
        return;
    memory_prefetch(&self->bodies[current[FARTHEST]], 1);
    const body *last = &self->bodies[current[PREFETCH_AHEAD]];
    const body *later = &self->bodies[current[PREFETCH_AHEAD / 2]];
    const body *soon = &self->bodies[current[1]];
    if (last->has_news)
        memory_prefetch(&last->survey, offsetof(body, senses) - offsetof(body, survey));
    if (later->has_news && later->tells_own)
        prefetch_attributes(later);
    if (later->entered) {
        memory_prefetch(self->places[later->place], offsetof(place, crowd));
        vec_prefetch(&self->place_traits[later->place].attributes);
    }
    if (soon->entered)
        vec_prefetch(&self->places[soon->place]->looks);
}

void percepts_compose(world *self) {
    /* Bystanders are only candidates: a change that one does not see must not wake it. */
    vec_each (index, &self->changed_places) {
        vec_each (agent, &world_place(self, *index)->agents)
            if (!self->bodies[*agent].awake)
                vec_push(&self->awake, *agent);
    }
    sort_ids(&self->awake, &self->spare_ids);
    packed_clear(&self->percepts);
    vec_each (agent, &self->awake) {
        prefetch_viewers(self, agent);
        body *viewer = &self->bodies[*agent];
        bool may_see_news = viewer->has_news || viewer->moved || self->changed_places.count > 0;
        if (viewer->present && may_see_news)
            compose_percept(self, *agent, viewer->awake);
        else if (viewer->present)
            packed_close(&self->percepts, *agent);
        if (may_see_news)
            forget_news(viewer);
        viewer->awake = false;
    }
    vec_each (index, &self->changed_places)
        world_place(self, *index)->changed.count = 0;
    self->awake.count = self->changed_places.count = 0;
}
