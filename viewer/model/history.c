/* A mind over a whole run, as what changes in it from one tick to a later one. */
#include "common/base/text.h"
#include "viewer/model/answers.h"

typedef struct {
    uint64_t tick, count; /* The latest on which the agent made a note, and how many such. */
    uint64_t every;       /* Of those ticks, this many make one change. */
    mind_view drawn;
    json_t *before, *history;
} historian;

static json_t *section_changes(json_t *before, json_t *now) {
    json_t *changes = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (now, key, value)
        if (!json_equal(json_object_get(before, key), value))
            json_object_set(changes, key, value);
    json_object_foreach (before, key, value)
        if (!json_object_get(now, key))
            json_object_set_new(changes, key, json_null());
    return changes;
}

static void write_down(historian *self) {
    json_t *now = mind_view_to_json(&self->drawn);
    json_t *changes = json_object();
    const char *name;
    json_t *section;
    json_object_foreach (now, name, section) {
        json_t *changed = section_changes(json_object_get(self->before, name), section);
        if (json_is_object(section) && (!self->before || json_object_size(changed) > 0))
            json_object_set(changes, name, changed);
        json_decref(changed);
    }
    if (json_object_size(changes) > 0)
        json_array_append_new(self->history, json_pack("{sI sO}", "tick", (json_int_t)self->tick,
                                                       "changes", changes));
    json_decref(changes);
    json_decref(self->before);
    self->before = now;
}

static void count_tick(void *context, uint64_t number, const story_entry *entry) {
    (void)number;
    historian *self = context;
    self->count += entry->tick != self->tick;
    self->tick = entry->tick;
}

static void take_note(void *context, uint64_t number, const story_entry *entry) {
    historian *self = context;
    if (entry->tick != self->tick && self->count % self->every == 0)
        write_down(self);
    count_tick(self, number, entry);
    mind_view_add(&self->drawn, entry);
}

json_t *mind_history(recording *run, uint32_t agent, uint64_t most, bool *is_thinned) {
    catalogue_search notes = {agent, WORDS(MIND_VIEW_KINDS, "note.intent"), .to_tick = INT64_MAX};
    historian counter = {0};
    catalogue_find(run->entries, notes, count_tick, &counter);
    historian self = {
        .every = counter.count / most + 1,
        .drawn = {&run->expected, .agent = names_text(story_agents(run->told), agent)},
        .history = json_array()};
    *is_thinned |= self.every > 1;
    catalogue_find(run->entries, notes, take_note, &self);
    write_down(&self);
    json_decref(self.before);
    mind_view_free(&self.drawn);
    return self.history;
}
