/* `events`: what happens at a given tick, whatever the agents do. */
#include "common/logic/scene.h"
#include "scenario/reader.h"

enum { MAX_EVENTS = 5000000 };

static bool schedule(reader *self, const node *source, uint64_t tick, effect what,
                     named_entities subjects) {
    self->events_scheduled += subjects.first.kind == NOWHERE ? 1 : subjects.count;
    if (subjects.first.kind == NOWHERE || subjects.count > 0 || subjects.first.kind == AN_AGENT)
        vec_push(&self->out->schedule,
                 (scheduled_event){tick, self->out->schedule.count, what, subjects});
    return self->events_scheduled <= MAX_EVENTS ||
           node_fail(source, self->err, "a scenario has at most %d events; lower a count",
                     MAX_EVENTS);
}

static effect bare_effect(effect_kind kind) {
    const operand nothing = {constant_atom(""), NONE};
    return (effect){kind,
                    nothing,
                    nothing,
                    .source_count = 1,
                    .copies = {{CONSTANT_INTEGER, .integer = 1}, NONE},
                    .made = NONE};
}

bool declare_appearing_objects(reader *self, const node *events) {
    for (size_t i = 0; i < node_item_count(events); i++)
        if (!read_objects(self, node_get(node_item(events, i), "appear"), true))
            return false;
    return true;
}

/* Appearing objects were declared in the order of their events, so `next_object` walks along. */
static bool schedule_appearances(reader *self, uint64_t tick, const node *entries,
                                 uint32_t *next_object) {
    for (size_t i = 0; i < node_item_count(entries); i++) {
        named_entities copies = {{AN_OBJECT, *next_object}};
        read_copies(self, node_item(entries, i), 0, MAX_OBJECTS, "objects", &copies.count);
        *next_object += copies.count;
        if (!schedule(self, entries, tick, bare_effect(EFFECT_APPEAR), copies))
            return false;
    }
    return true;
}

/* An effect on a group happens to each of its members. It is read as one on the first. */
static bool schedule_effect(reader *self, uint64_t tick, const node *entry) {
    const char *key = node_get(entry, "set") ? "set" : node_get(entry, "move") ? "move" : "remove";
    const node *subject = node_get(entry, key);
    uint32_t id = subject ? names_find(&self->out->names, subject->text) : NONE;
    named_entities group = id != NONE && self->out->named.items[id].is_group
                               ? self->out->named.items[id]
                               : (named_entities){0};
    effect_scope scope = {0};
    if (group.is_group && group.count == 0 && group.first.kind != AN_AGENT)
        return true;
    const char *stand_in = " member"; /* For those who are yet to be born. */
    rule unborn = {.variable_count = 1, .variable_names = &stand_in};
    if (group.is_group) {
        node member = *subject;
        member.text = group.count ? scenario_name_of(self->out, group.first) : stand_in;
        scope.condition = group.count ? NULL : &unborn;
        entry =
            tree_with(self->memory, entry, key, arena_copy(self->memory, &member, sizeof member));
    }
    effect what;
    return read_effect(self, entry, scope, &what) && schedule(self, entry, tick, what, group);
}

static bool schedule_agents(reader *self, uint64_t tick, effect_kind kind, const node *list) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        named_entities found;
        if (!reader_resolve(self, node_item(list, i), KIND_BIT(AN_AGENT), &found) ||
            !schedule(self, list, tick, bare_effect(kind), found))
            return false;
    }
    return true;
}

static bool read_event(reader *self, const node *entry, uint32_t *next_object) {
    const node *when;
    uint64_t tick = 0;
    if (!keys_check(KEYS_OF_EVENT, entry, self->err) ||
        !node_require(entry, "tick", "10", &when, self->err) || !read_moment(self, when, 1, &tick))
        return false;
    if (!node_get(entry, "appear") && !node_get(entry, "join") && !node_get(entry, "leave"))
        return schedule_effect(self, tick, tree_with(self->memory, entry, "tick", NULL));
    return node_check_keys(entry, "an event", KEYS("tick", "appear", "join", "leave"), self->err) &&
           schedule_appearances(self, tick, node_get(entry, "appear"), next_object) &&
           schedule_agents(self, tick, EFFECT_JOIN, node_get(entry, "join")) &&
           schedule_agents(self, tick, EFFECT_LEAVE, node_get(entry, "leave"));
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
        const scheduled_event *event = &out->schedule.items[i];
        for (uint32_t k = 0; event->what.kind >= EFFECT_JOIN && k < event->subjects.count; k++)
            out->agents.items[event->subjects.first.index + k].joins_later =
                event->what.kind == EFFECT_JOIN;
    }
    return true;
}
