/* Frames of the frame store, and what is said meanwhile, as JSON. */
#include "common/base/text.h"
#include "viewer/model/answers.h"

enum { SPEECH_LINGERS_TICKS = 10, MOST_SAYINGS = 500 };

static const char *word(const frame_store *shown, uint32_t number) {
    return number ? names_text(&shown->words, number) : NULL;
}

static json_t *pose_to_json(const frame_recorder *source, uint32_t actor, pose taken) {
    const frame_store *shown = &source->shot;
    bool is_agent = actor < frame_recorder_object_actor(source, 0);
    json_int_t number = is_agent ? actor : actor - frame_recorder_object_actor(source, 0);
    if (!taken.place)
        return json_pack("[I]", number);
    json_int_t place = taken.place - 1;
    point corner = source->set.corners.items[place];
    json_int_t x = corner.x + taken.x;
    json_int_t y = corner.y + taken.y;
    json_int_t z = corner.z + taken.z;
    if (is_agent)
        return json_pack("[IIIIIs?]", number, place, x, y, z, word(shown, taken.state));
    return json_pack("[IIIIIs?s?s?s?s?]", number, place, x, y, z, word(shown, taken.relation),
                     word(shown, taken.holder), word(shown, taken.color), word(shown, taken.lid),
                     word(shown, taken.state));
}

static json_t *frame_to_json(const frame_recorder *source, const projector *playing,
                             uint64_t tick) {
    json_t *agents = json_array();
    json_t *objects = json_array();
    vec_each (actor, &playing->changed)
        json_array_append_new(*actor < frame_recorder_object_actor(source, 0) ? agents : objects,
                              pose_to_json(source, *actor, playing->now.items[*actor]));
    return json_pack("{sI so so}", "tick", (json_int_t)tick, "agents", agents, "objects", objects);
}

json_t *answer_frames(recording *run, scene_range range) {
    json_t *frames = json_array();
    projector playing = {.shown = &run->filming.shot};
    uint64_t last = recording_last_tick(run);
    size_t rows = 0;
    for (uint64_t i = 0; i < range.count && rows < range.most_rows; i++) {
        uint64_t tick = MIN(range.tick + i * range.every, last);
        projector_wind(&playing, tick);
        json_array_append_new(frames, frame_to_json(&run->filming, &playing, tick));
        rows += i > 0 ? playing.changed.count : 0;
        if (tick == last)
            break;
    }
    projector_free(&playing);
    return frames;
}

typedef struct {
    const names *agents;
    json_t *sayings;
    arena memory;
} listener;

static void hear_saying(void *context, uint64_t number, const story_entry *entry) {
    (void)number;
    listener *self = context;
    uint32_t agent = names_find(self->agents, entry->agent);
    const Wits__Message *message = entry->event ? entry->event->message : NULL;
    if (message && agent != NONE)
        json_array_append_new(self->sayings,
                              json_pack("{sI si ss? ss}", "tick", (json_int_t)entry->tick, "agent",
                                        (int)agent, "to", *message->to ? message->to : NULL,
                                        "words", entry_in_words(&self->memory, entry)));
}

json_t *answer_scene(recording *run, scene_range range) {
    json_t *frames = answer_frames(run, range);
    listener heard = {story_agents(run->told), .sayings = json_array()};
    uint64_t last = range.tick + (json_array_size(frames) - 1) * range.every;
    catalogue_find(run->entries,
                   (catalogue_search){NONE, WORDS("say"),
                                      range.tick - MIN(range.tick, SPEECH_LINGERS_TICKS),
                                      MIN(last, recording_last_tick(run)), .limit = MOST_SAYINGS},
                   hear_saying, &heard);
    arena_free(&heard.memory);
    return json_pack("{so so}", "frames", frames, "speech", heard.sayings);
}
