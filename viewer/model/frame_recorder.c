#include "viewer/model/frame_recorder.h"

#include <inttypes.h>

#include "common/base/text.h"

pose frame_recorder_pose_at(const frame_recorder *self, uint32_t place, point position) {
    point corner = self->set.corners.items[place];
    return (pose){place + 1, (int32_t)(position.x - corner.x), (int32_t)(position.y - corner.y),
                  .z = (int32_t)(position.z - corner.z)};
}

void frame_recorder_dress(frame_recorder *self, pose *taken, pose before, const char *placed,
                          const char *holder, const char *color, Wits__Lid lid) {
    const char *lid_word = lid == WITS__LID__LID_OPEN     ? "open"
                           : lid == WITS__LID__LID_CLOSED ? "closed"
                                                          : "";
    taken->relation = frame_store_word(&self->shot, *holder ? placed : "", before.relation);
    taken->holder = frame_store_word(&self->shot, holder, before.holder);
    taken->color = frame_store_word(&self->shot, color, before.color);
    taken->lid = frame_store_word(&self->shot, lid_word, before.lid);
}

static void shoot(frame_recorder *self, uint32_t actor, entity which) {
    world_pose seen = world_pose_of(self->again->truth, which);
    pose before = frame_store_pose(&self->shot, actor);
    pose taken = seen.place >= self->set.places.count
                     ? (pose){0}
                     : frame_recorder_pose_at(self, seen.place, seen.position);
    taken.state = frame_store_word(&self->shot, seen.state, before.state);
    const char *placed = seen.parent.kind == AN_AGENT ? "held" : seen.on_top ? "on" : "in";
    if (which.kind == AN_OBJECT)
        frame_recorder_dress(self, &taken, before, placed, seen.holder, seen.color, seen.lid);
    frame_store_set_pose(&self->shot, actor, taken);
}

static void shoot_listed(frame_recorder *self, const uint32_t *agents, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (agents[i] < self->scenario->agents.count)
            shoot(self, agents[i], (entity){AN_AGENT, agents[i]});
}

/* One who is idle stays as it is, until it decides or perceives something, or leaves. */
static void shoot_agents(frame_recorder *self, const Wits__Moves *moves, const Wits__Batch *batch) {
    for (uint32_t i = 0; i < self->scenario->agents.count; i++)
        if (!moves || self->shot.now.items[i].state)
            shoot(self, i, (entity){AN_AGENT, i});
    if (!moves)
        return;
    shoot_listed(self, moves->decisions->agents, moves->decisions->n_agents);
    shoot_listed(self, batch->percepts->agents, batch->percepts->n_agents);
    shoot_listed(self, batch->left, batch->n_left);
    shoot_listed(self, batch->removed, batch->n_removed);
}

static bool may_touch_objects(const Wits__Batch *batch) {
    for (size_t i = 0; i < batch->n_events; i++)
        if (!text_is_among(batch->events[i]->kind,
                           WORDS("enter", "go", "look", "search", "say", "sense")))
            return true;
    return false;
}

/* Without an event, only what is carried can move. */
static void shoot_objects(frame_recorder *self, bool all) {
    for (uint32_t i = 0; i < self->scenario->objects.count; i++) {
        uint32_t actor = frame_recorder_object_actor(self, i);
        if (all || self->shot.now.items[actor].holder)
            shoot(self, actor, (entity){AN_OBJECT, i});
    }
}

static void stop_recomputing(frame_recorder *self) {
    reenactment_destroy(self->again);
    self->again = NULL;
}

static void give_up(frame_recorder *self, const char *reason) {
    stop_recomputing(self);
    error_set(&self->caveat,
              "Agents and objects are where they were last perceived, or else where the scenario "
              "starts them: %s.",
              reason);
    text_repair(self->caveat.message);
    self->set.edition++;
    for (uint32_t agent = 0; agent < names_count(self->set.agents); agent++) {
        pose idle = frame_store_pose(&self->shot, agent);
        idle.state = 0;
        frame_store_set_pose(&self->shot, agent, idle);
    }
}

static void set_stage(frame_recorder *self, taxonomy common_sense) {
    const Wits__Stage *stage = world_stage(self->scenario, common_sense, &self->memory);
    for (size_t i = 0; i < stage->n_places; i++)
        scenery_describe_place(&self->set, stage->places[i]);
    arena_free(&self->memory);
    vec_each (spec, &self->scenario->objects)
        scenery_object(&self->set, spec->name, spec->type, spec->size);
    self->again = reenactment_new(self->scenario, common_sense);
    bool makes_things = self->scenario->prototypes.count > 0;
    vec_each (cohort, &self->scenario->cohorts)
        makes_things |= cohort->is_spawned;
    if (self->scenario->cell_count > MOST_CELLS_STAGED)
        error_set(&self->caveat, "The map has only the first %d cells.", MOST_CELLS_STAGED);
    else if (makes_things)
        error_set(&self->caveat, "Agents and objects that are made during the run are in the "
                                 "story, but not on the map.");
}

void frame_recorder_init(frame_recorder *self, scratch *store, const names *agents,
                         loaded_scenario *loaded, const char *excuse) {
    *self = (frame_recorder){.set.agents = agents, .scenario = loaded ? loaded->scenario : NULL};
    frame_store_init(&self->shot, store);
    if (loaded)
        set_stage(self, commonsense_taxonomy(loaded->knowledge.sense));
    else
        give_up(self, excuse);
}

void frame_recorder_free(frame_recorder *self) {
    stop_recomputing(self);
    frame_store_free(&self->shot);
    scenery_free(&self->set);

    arena_free(&self->memory);
}

static bool recompute(frame_recorder *self, const Wits__Record *record) {
    const reenactment *again = self->again;
    bool is_same = reenactment_take(self->again, record) &&
                   !(again->batch && self->scenario->outside_world.command);
    /* A world that is not recomputed still starts as its scenario says. */
    if (again->batch && (is_same || !again->moves)) {
        shoot_agents(self, again->moves, again->batch);
        shoot_objects(self, !again->moves || may_touch_objects(again->batch));
    }
    return is_same;
}

void frame_recorder_take(frame_recorder *self, const Wits__Record *record) {
    if (record->kind_case == WITS__RECORD__KIND_BATCH)
        frame_store_begin_tick(&self->shot, record->batch->tick);
    if (self->again && !recompute(self, record))
        give_up(self,
                self->scenario->outside_world.command
                    ? "the world was another program"
                    : arena_format(&self->memory,
                                   "from tick %" PRIu64
                                   ", this Wits does not recompute the run as it was recorded",
                                   self->shot.tick));
    if (!self->again)
        frame_recorder_take_perceived(self, record);
}
