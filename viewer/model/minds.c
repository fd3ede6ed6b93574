/* A mind on one tick, for the server, and on all of them, for a report. */
#include "common/base/text.h"
#include "viewer/model/answers.h"
#include "viewer/model/mind_view.h"

enum { ENTRIES_AT_ONCE = 1000 };

static catalogue_search life_of(uint32_t agent, uint64_t tick) {
    static const char *const no_news[] = {"enter", "go", "say", "mail", "consult", "report", NULL};
    return (catalogue_search){agent, .to_tick = tick, .but = no_news, .with_notes = true};
}

static void add_entry(void *drawn, uint64_t number, const story_entry *entry) {
    (void)number;
    mind_view_add(drawn, entry);
}

json_t *answer_mind(recording *run, uint32_t agent, uint64_t tick) {
    const char *name = names_text(recording_agents(run), agent);
    mind_view *drawn = mind_view_new(name, &run->expected);
    catalogue_find(run->entries, life_of(agent, tick), add_entry, drawn);
    json_t *changes = mind_view_take_changes(drawn);
    mind_view_destroy(drawn);
    const char *key;
    json_t *section;
    json_t *value;
    void *next;
    json_object_foreach (changes, key, section) {
        const char *inner_key;
        json_object_foreach_safe(section, next, inner_key, value) {
            if (json_is_null(value))
                json_object_del(section, inner_key);
        }
    }
    json_t *mind = json_pack("{ss}", "agent", name);
    json_object_update_new(mind, changes);
    return mind;
}

typedef struct {
    mind_view *drawn;
    mind_listener *listen; /* NULL once it has had enough. */
    void *context;
    uint64_t tick, number; /* Of the latest entry. */
} historian;

static void tell_changes(historian *self) {
    json_t *changes = mind_view_take_changes(self->drawn);
    if (!self->listen || json_object_size(changes) == 0)
        json_decref(changes);
    else if (!self->listen(self->context, self->tick, changes))
        self->listen = NULL;
}

static void add_entry_in_turn(void *context, uint64_t number, const story_entry *entry) {
    historian *self = context;
    if (entry->tick != self->tick)
        tell_changes(self);
    self->tick = entry->tick;
    self->number = number;
    mind_view_add(self->drawn, entry);
}

void answer_minds(recording *run, uint32_t agent, mind_listener *listen, void *context) {
    historian self = {mind_view_new(names_text(recording_agents(run), agent), &run->expected),
                      listen, context};
    catalogue_search search = life_of(agent, recording_last_tick(run));
    search.limit = ENTRIES_AT_ONCE;
    while (catalogue_find(run->entries, search, add_entry_in_turn, &self) && self.listen)
        search.after = self.number;
    tell_changes(&self);
    mind_view_destroy(self.drawn);
}
