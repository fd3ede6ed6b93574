#include "viewer/model/frame_recorder.h"

#include <inttypes.h>

#include "common/base/text.h"

pose frame_recorder_pose_at(const frame_recorder *self, uint32_t place, point position) {
    point corner = scenery_corner(&self->set, place);
    return (pose){place + 1, (int32_t)(position.x - corner.x), (int32_t)(position.y - corner.y),
                  .z = (int32_t)(position.z - corner.z)};
}

void frame_recorder_dress(frame_recorder *self, object_pose *taken, const char *placed,
                          const char *holder, const char *color, Wits__Lid lid) {
    const char *lid_word = lid == WITS__LID__LID_OPEN     ? "open"
                           : lid == WITS__LID__LID_CLOSED ? "closed"
                                                          : "";
    taken->relation = scenery_word(&self->set, *holder ? placed : "", taken->relation);
    taken->holder = scenery_word(&self->set, holder, taken->holder);
    taken->color = scenery_word(&self->set, color, taken->color);
    taken->lid = scenery_word(&self->set, lid_word, taken->lid);
}

/* Nothing keeps looks, ties and verbs true from here on, so they go. */
static void give_up(frame_recorder *self, const char *reason) {
    reenactment_destroy(self->again);
    self->again = NULL;
    error_set(&self->caveat,
              "Agents and objects are where they were last perceived, or else where the scenario "
              "starts them, and attributes and ties are not shown: %s.",
              reason);
    text_repair(self->caveat.message);
    self->set.edition++;
    for (uint32_t agent = 0; agent < names_count(&self->set.agents); agent++) {
        pose idle = frame_recorder_agent(self, agent);
        idle.state = 0;
        frame_store_set(&self->tracks[TRACK_AGENTS], agent, &idle);
    }
    for (frame_store *each = &self->tracks[TRACK_TIES]; each < self->tracks + TRACKS; each++)
        for (uint32_t actor = 0; actor < each->now.count / each->width; actor++)
            frame_store_set(each, actor, &(tie_ends){0});
}

void frame_recorder_init(frame_recorder *self, scratch *store, const names *agents,
                         loaded_scenario *loaded, const char *excuse) {
    static const size_t sizes[TRACKS] = {sizeof(pose),     sizeof(object_pose), sizeof(pose),
                                         sizeof(tie_ends), sizeof(uint32_t),    sizeof(uint32_t),
                                         sizeof(uint32_t)};
    *self = (frame_recorder){0};
    scenery_init(&self->set, agents, loaded ? loaded->scenario : NULL);
    for (size_t i = 0; i < TRACKS; i++)
        frame_store_init(&self->tracks[i], store, arena_format(&self->memory, "reels_%zu", i),
                         sizes[i]);
    if (loaded)
        self->again =
            reenactment_new(loaded->scenario, commonsense_taxonomy(loaded->knowledge.sense));
    else
        give_up(self, excuse);
}

static void free_lists(list_table *lists) {
    vec_each (list, lists)
        vec_free(list);
    vec_free(lists);
}

void frame_recorder_free(frame_recorder *self) {
    reenactment_destroy(self->again);
    for (size_t i = 0; i < TRACKS; i++)
        frame_store_free(&self->tracks[i]);
    scenery_free(&self->set);
    vec_free(&self->fated);
    free_lists(&self->held);
    names_free(&self->ties);
    free_lists(&self->ties_of);
    arena_free(&self->memory);
}

static void begin_tick(frame_recorder *self, uint64_t tick) {
    if (tick <= self->tick)
        return;
    frame_store_begin_tick(&self->tracks[TRACK_FATES], self->tick + 1);
    vec_each (agent, &self->fated)
        frame_store_set(&self->tracks[TRACK_FATES], *agent, &(pose){0});
    self->fated.count = 0;
    self->tick = tick;
    for (size_t i = 0; i < TRACKS; i++)
        frame_store_begin_tick(&self->tracks[i], tick);
}

static void mark_fate(frame_recorder *self, uint32_t agent, const char *fate) {
    pose where = agent == NONE ? (pose){0} : frame_recorder_agent(self, agent);
    if (!where.place)
        return;
    where.state = scenery_word(&self->set, fate, 0);
    frame_store_set(&self->tracks[TRACK_FATES], agent, &where);
    vec_push(&self->fated, agent);
}

static bool recompute(frame_recorder *self, const Wits__Record *record) {
    const reenactment *again = self->again;
    bool is_same = reenactment_take(self->again, record) &&
                   !(again->batch && self->set.scenario->outside_world.command);
    /* A world that is not recomputed still starts as its scenario says. */
    if (again->batch && (is_same || !again->moves))
        frame_recorder_take_recomputed(self);
    return is_same;
}

static void take_poses(frame_recorder *self, const Wits__Record *record) {
    if (self->again && !recompute(self, record))
        give_up(self,
                self->set.scenario->outside_world.command
                    ? "the world was another program"
                    : arena_format(&self->memory,
                                   "from tick %" PRIu64
                                   ", this Wits does not recompute the run as it was recorded",
                                   self->tick));
    if (!self->again)
        frame_recorder_take_perceived(self, record);
}

void frame_recorder_take(frame_recorder *self, const Wits__Record *record) {
    const Wits__Batch *chunk = record->kind_case == WITS__RECORD__KIND_BATCH ? record->batch : NULL;
    if (chunk) {
        begin_tick(self, chunk->tick);
        scenery_take_births(&self->set, chunk);
    }
    for (size_t i = 0; chunk && i < chunk->n_removed; i++)
        mark_fate(self, scenery_agent_in(&self->set, chunk->removed[i]), "died");
    take_poses(self, record);
    const Wits__Batch *whole = self->again ? self->again->batch : chunk;
    for (size_t i = 0; whole && i < whole->n_born; i++)
        mark_fate(self, scenery_agent_in(&self->set, whole->born[i]->agent), "born");
}
