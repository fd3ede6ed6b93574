/* Frames, and what is said meanwhile, as JSON. */
#include "common/base/text.h"
#include "viewer/model/answers.h"

enum { SPEECH_LINGERS_TICKS = 10, MOST_SAYINGS = 500 };

typedef struct {
    const scenery *set;
    projector playing[TRACKS];
    size_t rows; /* In the latest frame. */
    /* For the frame under way: */
    json_t *looks;
    names look_numbers;
} screening;

static json_t *word_to_json(const screening *self, uint32_t number) {
    return number ? json_string(names_text(&self->set->words, number)) : json_null();
}

static json_t *spot_to_json(const screening *self, uint32_t actor, const pose *at) {
    point corner = scenery_corner(self->set, at->place - 1);
    return json_pack("[IIIII]", (json_int_t)actor, (json_int_t)at->place - 1,
                     (json_int_t)corner.x + at->x, (json_int_t)corner.y + at->y,
                     (json_int_t)corner.z + at->z);
}

static json_t *row_to_json(const screening *self, track shown, uint32_t actor) {
    const void *value = projector_get(&self->playing[shown], actor);
    if (*(const uint32_t *)value == 0)
        return json_pack("[I]", (json_int_t)actor);
    if (shown == TRACK_TIES) {
        const tie_ends *tie = value;
        return json_pack("[IoII]", (json_int_t)actor, word_to_json(self, tie->network),
                         (json_int_t)tie->one, (json_int_t)tie->other);
    }
    const pose *at = value;
    json_t *row = spot_to_json(self, actor, at);
    if (shown == TRACK_OBJECTS) {
        const object_pose *thing = value;
        uint32_t words[] = {thing->relation, thing->holder, thing->color, thing->lid};
        for (size_t i = 0; i < COUNT_OF(words); i++)
            json_array_append_new(row, word_to_json(self, words[i]));
    }
    json_array_append_new(row, word_to_json(self, at->state));
    return row;
}

static json_t *rows_to_json(screening *self, track shown) {
    json_t *rows = json_array();
    vec_each (actor, &self->playing[shown].changed)
        json_array_append_new(rows, row_to_json(self, shown, *actor));
    self->rows += json_array_size(rows);
    return rows;
}

/* Neighbours tend to look alike, so each stretch of them is a first number, a count and a look. */
static json_t *stretches_to_json(screening *self, track shown) {
    const projector *playing = &self->playing[shown];
    const id_list *changed = &playing->changed;
    json_t *stretches = json_array();
    for (size_t at = 0, count; at < changed->count; at += count) {
        uint32_t first = changed->items[at];
        uint32_t look = playing->now.items[first];
        for (count = 1; at + count < changed->count &&
                        changed->items[at + count] == first + count &&
                        playing->now.items[first + count] == look;)
            count++;
        uint32_t listed = names_add_bytes(&self->look_numbers, &look, sizeof look);
        if (listed == json_array_size(self->looks))
            json_array_append_new(self->looks, look_to_json(&self->set->looks, look));
        json_int_t numbers[] = {first, (json_int_t)count, listed};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            json_array_append_new(stretches, json_integer(numbers[i]));
        self->rows++;
    }
    return stretches;
}

static json_t *frame_to_json(screening *self, uint64_t tick) {
    static const char *const keys[TRACKS] = {"agents",      "objects",      "fates",      "ties",
                                             "agent_looks", "object_looks", "place_looks"};
    json_t *frame = json_pack("{sI}", "tick", (json_int_t)tick);
    self->rows = 0;
    self->looks = json_array();
    for (track shown = 0; shown < TRACKS; shown++) {
        projector_wind(&self->playing[shown], tick);
        if (shown <= TRACK_OBJECTS || self->playing[shown].changed.count > 0)
            json_object_set_new(
                frame, keys[shown],
                (shown < TRACK_AGENT_LOOKS ? rows_to_json : stretches_to_json)(self, shown));
    }
    if (json_array_size(self->looks) > 0)
        json_object_set(frame, "looks", self->looks);
    json_decref(self->looks);
    names_free(&self->look_numbers);
    return frame;
}

json_t *answer_frames(recording *run, scene_range range) {
    json_t *frames = json_array();
    screening self = {&run->filming.set};
    for (size_t i = 0; i < TRACKS; i++)
        self.playing[i].shown = &run->filming.tracks[i];
    uint64_t last = recording_last_tick(run);
    size_t rows = 0;
    for (uint64_t i = 0; i < range.count && rows < range.most_rows; i++) {
        uint64_t tick = MIN(range.tick + i * range.every, last);
        json_array_append_new(frames, frame_to_json(&self, tick));
        rows += i > 0 ? self.rows : 0;
        if (tick == last)
            break;
    }
    for (size_t i = 0; i < TRACKS; i++)
        projector_free(&self.playing[i]);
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
    if (!message || agent == NONE)
        return;
    json_t *hearers = json_array();
    for (size_t i = 0; i < entry->event->n_recipients; i++)
        json_array_append_new(hearers, json_string(entry->event->recipients[i]));
    json_array_append_new(self->sayings,
                          json_pack("{sI si ss? ss so}", "tick", (json_int_t)entry->tick, "agent",
                                    (int)agent, "to", *message->to ? message->to : NULL, "words",
                                    entry_in_words(&self->memory, entry), "heard_by", hearers));
}

json_t *answer_scene(recording *run, scene_range range) {
    json_t *frames = answer_frames(run, range);
    listener heard = {recording_agents(run), .sayings = json_array()};
    uint64_t last = range.tick + (json_array_size(frames) - 1) * range.every;
    catalogue_find(run->entries,
                   (catalogue_search){NONE, WORDS("say"),
                                      range.tick - MIN(range.tick, SPEECH_LINGERS_TICKS),
                                      MIN(last, recording_last_tick(run)), .limit = MOST_SAYINGS},
                   hear_saying, &heard);
    arena_free(&heard.memory);
    return json_pack("{so so}", "frames", frames, "speech", heard.sayings);
}
