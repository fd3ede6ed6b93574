/* The frames of a world that is recomputed. A tick looks only at agents who act, at what its events
 * name, and at what those hold, so it costs no more in a world that is full of other things. */
#include "common/base/text.h"
#include "scenario/events.h"
#include "viewer/model/frame_recorder.h"

/* More would hide each other. */
enum { MOST_TIES = 200000 };

static id_list *list_at(list_table *lists, uint32_t index) {
    vec_extend(lists, (size_t)index + 1);
    return &lists->items[index];
}

static void set_look(frame_recorder *self, track kept, uint32_t actor, entity_kind sort,
                     const world_pose *seen) {
    uint32_t look = !seen ? 0
                          : looks_number(&self->set.looks, sort, seen->type,
                                         sort == AN_AGENT ? seen->color : "", seen->attributes);
    frame_store_set(&self->tracks[kept], actor, &look);
}

static void shoot_place(frame_recorder *self, uint32_t place) {
    world_pose seen = world_pose_of(self->again->truth, (entity){A_PLACE, place});
    set_look(self, TRACK_PLACE_LOOKS, place, A_PLACE, &seen);
}

static void shoot_object(frame_recorder *self, uint32_t row) {
    world_pose seen = world_pose_of(self->again->truth, (entity){AN_OBJECT, row});
    if (seen.place == NONE)
        return;
    const char *key = names_text(&self->set.words, scenery_word(&self->set, seen.key, 0));
    uint32_t object = scenery_object(&self->set, seen.name,
                                     (prop){seen.type, seen.size, *key ? key : NULL, NONE});
    object_pose before = frame_recorder_object(self, object);
    object_pose taken = before;
    taken.at = frame_recorder_pose_at(self, seen.place, seen.position);
    taken.at.state = scenery_word(&self->set, seen.state, before.at.state);
    const char *placed = seen.parent.kind == AN_AGENT ? "held" : seen.on_top ? "on" : "in";
    frame_recorder_dress(self, &taken, placed, seen.holder, seen.color, seen.lid);
    frame_store_set(&self->tracks[TRACK_OBJECTS], object, &taken);
    if (taken.holder && taken.holder != before.holder)
        id_list_add(list_at(&self->held, taken.holder), object);
    bool is_plain =
        seen.attributes.count == 0 && text_equal(seen.type, self->set.objects.items[object].type);
    set_look(self, TRACK_OBJECT_LOOKS, object, AN_OBJECT, is_plain ? NULL : &seen);
}

static void shoot_contents(frame_recorder *self, entity holder) {
    id_list contents = {0};
    world_list_contents(self->again->truth, holder, true, &contents);
    vec_each (row, &contents)
        shoot_object(self, *row);
    vec_free(&contents);
}

static void shoot_named(frame_recorder *self, const char *name, bool has_changed);

/* The world no longer says what a thing held once it has gone, or an agent once it has left. */
static void shoot_former_contents(frame_recorder *self, const char *holder) {
    uint32_t word = names_find(&self->set.words, holder);
    if (word >= self->held.count)
        return;
    id_list objects = self->held.items[word];
    self->held.items[word] = (id_list){0};
    vec_each (object, &objects)
        shoot_named(self, names_text(&self->set.object_names, *object), false);
    vec_free(&objects);
}

static void shoot_agent(frame_recorder *self, uint32_t row, bool has_changed) {
    uint32_t agent = scenery_agent_in(&self->set, row);
    if (agent == NONE)
        return;
    world_pose seen = world_pose_of(self->again->truth, (entity){AN_AGENT, row});
    bool is_there = seen.place != NONE;
    pose before = frame_recorder_agent(self, agent);
    pose taken = is_there ? frame_recorder_pose_at(self, seen.place, seen.position) : (pose){0};
    taken.state = scenery_word(&self->set, seen.state, before.state);
    if (has_changed || is_there != (before.place != 0))
        set_look(self, TRACK_AGENT_LOOKS, agent, AN_AGENT, is_there ? &seen : NULL);
    if (!frame_store_set(&self->tracks[TRACK_AGENTS], agent, &taken))
        return;
    if (is_there)
        shoot_contents(self, (entity){AN_AGENT, row});
    else
        shoot_former_contents(self, names_text(&self->set.agents, agent));
}

static void shoot_agents(frame_recorder *self, const uint32_t *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        shoot_agent(self, rows[i], false);
}

/* `has_changed` says that its look may have. */
static void shoot_named(frame_recorder *self, const char *name, bool has_changed) {
    entity found = *name ? world_find(self->again->truth, name) : (entity){0};
    uint32_t object;
    if (found.kind == AN_AGENT) {
        shoot_agent(self, found.index, has_changed);
    } else if (found.kind == A_PLACE && has_changed) {
        shoot_place(self, found.index);
    } else if (found.kind == AN_OBJECT && world_pose_of(self->again->truth, found).place != NONE) {
        shoot_object(self, found.index);
        shoot_contents(self, found);
    } else if ((object = names_find(&self->set.object_names, name)) != NONE) {
        frame_store_set(&self->tracks[TRACK_OBJECTS], object, &(object_pose){0});
        set_look(self, TRACK_OBJECT_LOOKS, object, AN_OBJECT, NULL);
        shoot_former_contents(self, name);
    }
}

static void set_tie(frame_recorder *self, const char *network, const char *one, const char *other,
                    bool holds) {
    uint32_t ends[] = {names_find(&self->set.agents, one), names_find(&self->set.agents, other)};
    tie_ends tie = {scenery_word(&self->set, network, 0), MIN(ends[0], ends[1]),
                    MAX(ends[0], ends[1])};
    uint32_t number = names_find_bytes(&self->ties, &tie, sizeof tie);
    if (tie.other == NONE || (number == NONE && !holds))
        return;
    if (number == NONE && names_count(&self->ties) == MOST_TIES) {
        self->set.edition += !*self->caveat.message;
        error_set(&self->caveat, "Only the first %d ties of the run are shown.", MOST_TIES);
        return;
    }
    if (number == NONE) {
        number = names_add_bytes(&self->ties, &tie, sizeof tie);
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            id_list_add(list_at(&self->ties_of, ends[i]), number);
    }
    frame_store_set(&self->tracks[TRACK_TIES], number, holds ? &tie : &(tie_ends){0});
}

static void cut_ties(frame_recorder *self, uint32_t agent) {
    if (agent >= self->ties_of.count)
        return;
    vec_each (tie, &self->ties_of.items[agent])
        frame_store_set(&self->tracks[TRACK_TIES], *tie, &(tie_ends){0});
    vec_free(&self->ties_of.items[agent]);
}

static void shoot_everything(frame_recorder *self) {
    const world *truth = self->again->truth;
    for (uint32_t place = 0; place < self->set.scenario->places.count; place++)
        shoot_place(self, place);
    for (uint32_t row = 0; row < world_count(truth, AN_AGENT); row++)
        shoot_agent(self, row, true);
    for (uint32_t row = 0; row < world_count(truth, AN_OBJECT); row++)
        shoot_object(self, row);
    arena memory = {0};
    const Wits__State *state =
        self->set.scenario->networks.count > 0 ? world_state(truth, &memory) : NULL;
    for (size_t i = 0; state && i < state->n_ties; i++)
        set_tie(self, state->ties[i]->by, state->ties[i]->agent, state->ties[i]->to, true);
    arena_free(&memory);
}

static void take_event(frame_recorder *self, const Wits__Event *event) {
    if (text_equal(event->kind, REVISION_EVENT))
        shoot_everything(self);
    else if (text_is_among(event->kind, WORDS("tie", "untie")))
        set_tie(self, event->other, event->agent, event->object, *event->kind == 't');
    else if (*event->object)
        shoot_named(self, event->object, text_equal(event->kind, "change"));
}

void frame_recorder_take_recomputed(frame_recorder *self) {
    const Wits__Moves *moves = self->again->moves;
    const Wits__Batch *batch = self->again->batch;
    if (!moves)
        shoot_everything(self);
    /* One who is idle stays as it is, until it decides or perceives something, or leaves. */
    for (uint32_t row = 0; moves && row < self->set.agent_by_row.count; row++)
        if (moves->engine || frame_recorder_agent(self, self->set.agent_by_row.items[row]).state)
            shoot_agent(self, row, false);
    if (moves)
        shoot_agents(self, moves->decisions->agents, moves->decisions->n_agents);
    shoot_agents(self, batch->percepts->agents, batch->percepts->n_agents);
    shoot_agents(self, batch->joined, batch->n_joined);
    shoot_agents(self, batch->left, batch->n_left);
    shoot_agents(self, batch->removed, batch->n_removed);
    for (size_t i = 0; i < batch->n_events; i++)
        take_event(self, batch->events[i]);
    for (size_t i = 0; i < batch->n_removed; i++)
        cut_ties(self, scenery_agent_in(&self->set, batch->removed[i]));
}
