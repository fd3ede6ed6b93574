/* `events`: what happens at a given tick, whatever the agents do. */
#include "scenario/reader.h"

static void schedule(reader *self, uint64_t tick, effect what) {
    vec_push(&self->out->schedule, (scheduled_event){tick, self->out->schedule.count, what});
}

static effect effect_on(effect_kind kind, const char *name) {
    return (effect){kind, .subject = {{CONSTANT_ATOM, .atom = name}, NONE}};
}

bool declare_appearing_objects(reader *self, const node *events) {
    for (size_t i = 0; i < node_item_count(events); i++)
        if (!read_objects(self, node_get(node_item(events, i), "appear"), true))
            return false;
    return true;
}

/* Appearing objects were declared in the order of their events, so `next_object` walks along. */
static void schedule_appearances(reader *self, uint64_t tick, const node *entries,
                                 uint32_t *next_object) {
    for (size_t i = 0; i < node_item_count(entries); i++) {
        uint32_t count = 1;
        read_copies(self, node_item(entries, i), 0, MAX_OBJECTS, "objects", &count);
        for (; count > 0; count--)
            schedule(self, tick,
                     effect_on(EFFECT_APPEAR, self->out->objects.items[(*next_object)++].name));
    }
}

static bool has_room_for(reader *self, const node *source, uint32_t count) {
    enum { MAX_EVENTS = 5000000 };
    return self->out->schedule.count + count <= MAX_EVENTS ||
           node_fail(source, self->err, "a scenario has at most %d events; lower a count",
                     MAX_EVENTS);
}

/* An effect on a group happens to each of its members. */
static bool schedule_effect(reader *self, uint64_t tick, const node *entry) {
    const char *key = node_get(entry, "set") ? "set" : node_get(entry, "move") ? "move" : "remove";
    const node *subject = node_get(entry, key);
    named_entities found = {.count = 1};
    if (subject && !reader_resolve(self, subject, KIND_BIT(AN_OBJECT), &found))
        return false;
    if (found.is_group && found.count > 0) {
        node member = *subject;
        member.text = scenario_name_of(self->out, found.first);
        entry =
            tree_with(self->memory, entry, key, arena_copy(self->memory, &member, sizeof member));
    }
    effect what;
    if (found.count > 0 &&
        (!read_effect(self, entry, NULL, &what) || !has_room_for(self, entry, found.count)))
        return false;
    for (uint32_t k = 0; k < found.count; k++) {
        what.subject.value.atom = self->out->objects.items[found.first.index + k].name;
        schedule(self, tick, what);
    }
    return true;
}

static bool schedule_agents(reader *self, uint64_t tick, effect_kind kind, const node *list) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        named_entities found;
        if (!reader_resolve(self, node_item(list, i), KIND_BIT(AN_AGENT), &found) ||
            !has_room_for(self, list, found.count))
            return false;
        for (uint32_t k = 0; k < found.count; k++)
            schedule(self, tick,
                     effect_on(kind, self->out->agents.items[found.first.index + k].name));
    }
    return true;
}

static bool read_event(reader *self, const node *entry, uint32_t *next_object) {
    const node *when;
    uint64_t tick = 0;
    if (!keys_check(KEYS_OF_EVENT, entry, self->err) ||
        !node_require(entry, "tick", "10", &when, self->err) ||
        !node_count(when, 1, MAX_TICKS, &tick, self->err))
        return false;
    if (node_get(entry, "appear") || node_get(entry, "join") || node_get(entry, "leave")) {
        schedule_appearances(self, tick, node_get(entry, "appear"), next_object);
        return node_check_keys(entry, "an event", KEYS("tick", "appear", "join", "leave"),
                               self->err) &&
               schedule_agents(self, tick, EFFECT_JOIN, node_get(entry, "join")) &&
               schedule_agents(self, tick, EFFECT_LEAVE, node_get(entry, "leave"));
    }
    return schedule_effect(self, tick, tree_with(self->memory, entry, "tick", NULL));
}

static int compare_events(const void *left, const void *right) {
    const scheduled_event *a = left;
    const scheduled_event *b = right;
    return a->tick != b->tick ? COMPARE(a->tick, b->tick) : COMPARE(a->order, b->order);
}

bool read_schedule(reader *self, const node *events) {
    scenario_spec *out = self->out;
    uint32_t next_object = 0;
    while (next_object < out->objects.count && !out->objects.items[next_object].appears_later)
        next_object++;
    for (size_t i = 0; i < node_item_count(events); i++)
        if (!read_event(self, node_item(events, i), &next_object))
            return false;
    vec_sort(&out->schedule, compare_events);
    /* Backwards, so that an agent's first event decides whether it is there at the start. */
    for (size_t i = out->schedule.count; i-- > 0;) {
        const effect *what = &out->schedule.items[i].what;
        if (what->kind == EFFECT_JOIN || what->kind == EFFECT_LEAVE)
            out->agents.items[scenario_find(out, what->subject.value.atom).index].joins_later =
                what->kind == EFFECT_JOIN;
    }
    return true;
}
