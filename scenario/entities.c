/* Names, and the values that places, agents and objects have in common. */
#include <math.h>

#include "scenario/map.h"
#include "scenario/reader.h"

/* Returns whether there is such a name. */
static bool look_up(const scenario_spec *self, const char *name, named_entities *out) {
    uint32_t id = names_find(&self->names, name);
    *out = id != NONE ? self->named.items[id]
                      : (named_entities){{A_PLACE, map_find_cell(self, name)}, 1};
    return out->first.index != NONE;
}

entity scenario_find(const scenario_spec *self, const char *name) {
    named_entities found;
    return look_up(self, name, &found) && !found.is_group ? found.first : (entity){NOWHERE, NONE};
}

const object_spec *scenario_prototype(const scenario_spec *self, uint32_t number) {
    return number < self->objects.count ? &self->objects.items[number]
                                        : &self->prototypes.items[number - self->objects.count];
}

bool scenario_may_make(const scenario_spec *self, const char *name) {
    bool may = false;
    vec_each (cohort, &self->cohorts)
        may |= cohort->is_spawned && text_is_copy_name(name, cohort->seats->name);
    arena memory = {0};
    vec_each (made, &self->prototypes)
        may |= text_is_copy_name(name, text_joined(&memory, made->type));
    arena_free(&memory);
    return may;
}

uint32_t scenario_count(const scenario_spec *self, entity_kind kind) {
    size_t counts[] = {0, self->places.count + self->cell_count, self->agents.count,
                       self->objects.count};
    return (uint32_t)counts[kind];
}

const char *scenario_name_of(const scenario_spec *self, entity which) {
    switch (which.kind) {
    case A_PLACE:
        return map_name(self, which.index);
    case AN_AGENT:
        return self->agents.items[which.index].name;
    case AN_OBJECT:
        return self->objects.items[which.index].name;
    default:
        return "";
    }
}

bool reader_declare_name(reader *self, const char *name, named_entities meaning) {
    uint32_t id = names_add(&self->out->names, name);
    if (id == self->out->named.count) {
        vec_push(&self->out->named, meaning);
        return true;
    }
    const node *first = self->out->named.items[id].source;
    return node_fail(
        meaning.source, self->err,
        "the name \"%s\" is taken, at %s:%u; places, agents and objects each need their own", name,
        first->file, first->line);
}

const char *reader_copy_name(reader *self, const char *name, bool counted, uint32_t copy) {
    return counted ? arena_format(self->memory, "%s_%u", name, copy + 1) : name;
}

bool reader_declare(reader *self, const node *source, const char *name, bool counted, entity first,
                    uint32_t count) {
    if (!reader_declare_name(self, name, (named_entities){first, count, counted, source}))
        return false;
    for (uint32_t copy = 0; counted && copy < count; copy++) {
        entity member = {first.kind, first.index + copy};
        if (!reader_declare_name(self, scenario_name_of(self->out, member),
                                 (named_entities){member, 1, false, source}))
            return false;
    }
    return true;
}

static const char *describe_kinds(unsigned kinds) {
    static const char *const descriptions[] = {
        "",       "place",           "agent",           "place or agent",
        "object", "place or object", "agent or object", "place, agent or object"};
    return descriptions[kinds >> 1];
}

void reader_invent(reader *self, const node *name, entity_kind kind) {
    scenario_spec *out = self->out;
    size_t index = kind == A_PLACE    ? out->places.count
                   : kind == AN_AGENT ? out->agents.count
                                      : out->objects.count;
    if (names_add(&out->names, name->text) < out->named.count)
        return;
    vec_push(&out->named, (named_entities){{kind, (uint32_t)index}, .count = 1});
    if (kind == A_PLACE)
        vec_push(&out->places, (place_spec){.name = name->text});
    else if (kind == AN_AGENT)
        vec_push(&out->agents, (agent_spec){.name = name->text});
    else
        vec_push(&out->objects, (object_spec){.name = name->text});
}

bool reader_resolve(reader *self, const node *name, unsigned kinds, named_entities *out) {
    const char *text = "";
    if (!node_name(name, &text, self->err))
        return false;
    if (self->is_worldless)
        reader_invent(self, name,
                      kinds & KIND_BIT(AN_OBJECT) ? AN_OBJECT
                      : kinds & KIND_BIT(A_PLACE) ? A_PLACE
                                                  : AN_AGENT);
    if (look_up(self->out, text, out) &&
        (kinds & KIND_BIT(out->first.kind) || (self->is_worldless && kinds != KIND_BIT(AN_AGENT))))
        return true;
    vec_each (grid, &self->out->grids)
        if (kinds & KIND_BIT(A_PLACE) &&
            strncmp(text, grid->cell.name, strlen(grid->cell.name)) == 0 &&
            text[strlen(grid->cell.name)] == '_')
            return node_fail(name, self->err,
                             "there is no cell named \"%s\"; write one from %s_1_1 to %s_%u_%u",
                             text, grid->cell.name, grid->cell.name, grid->width, grid->height);
    suggestion hint = {.typed = text};
    for (uint32_t other = 0; other < self->out->named.count; other++)
        if (kinds & KIND_BIT(self->out->named.items[other].first.kind))
            suggestion_consider(&hint, names_text(&self->out->names, other));
    node_explain(name, self->err, "there is no %s named \"%s\"", describe_kinds(kinds), text);
    suggestion_explain(&hint, self->err,
                       kinds & KIND_BIT(AN_OBJECT)
                           ? "add it, or give the object that you mean a `name`"
                           : "add it, or correct the name");
    return false;
}

bool resolve_one(reader *self, const node *name, unsigned kinds, entity *out) {
    named_entities found;
    if (!reader_resolve(self, name, kinds, &found))
        return false;
    *out = found.first;
    return !found.is_group ||
           node_fail(name, self->err, "\"%s\" has a count; name one of its copies, such as %s_1%s",
                     name->text, name->text,
                     found.first.kind == A_PLACE && found.count > 0 &&
                             map_grid_of(self->out, found.first.index)
                         ? "_1"
                         : "");
}

bool read_any(reader *self, const node *choice, unsigned kinds, named_entities *out) {
    const node *group;
    return keys_check(KEYS_OF_ANY, choice, self->err) &&
           node_require(choice, "any", "GROUP", &group, self->err) &&
           reader_resolve(self, group, kinds, out) &&
           (out->count > 0 || out->first.kind == AN_AGENT ||
            node_fail(group, self->err,
                      "\"%s\" has a count of 0, so nothing can be there; raise it", group->text));
}

/* A number, or `N per GROUP`. */
static bool read_count(reader *self, const node *count, uint32_t limit, uint64_t *out) {
    static const char per[] = " per ";
    const char *split = count && count->kind == NODE_SCALAR ? strstr(count->text, per) : NULL;
    if (!split)
        return node_count(count, 0, limit, out, self->err);
    node number = *count;
    node group = *count;
    number.text = arena_format(self->memory, "%.*s", (int)(split - count->text), count->text);
    group.text = split + strlen(per);
    named_entities found;
    if (!node_count(parameters_apply(self->memory, self->parameters, &number), 0, limit, out,
                    self->err))
        return false;
    if (!reader_resolve(self, &group, KIND_BIT(A_PLACE), &found)) {
        error_append(self->err, "; a place after `per` must come earlier in the scenario");
        return false;
    }
    *out *= found.count;
    return true;
}

bool read_copies(reader *self, const node *entry, size_t so_far, uint32_t limit, const char *what,
                 uint32_t *out) {
    uint64_t count = 1;
    if (!read_count(self, node_get(entry, "count"), limit, &count))
        return false;
    *out = (uint32_t)MIN(count, limit);
    return so_far + count <= limit ||
           node_fail(entry, self->err, "a scenario has at most %u %s; lower a count", limit, what);
}

bool read_length(reader *self, const node *metres, int64_t least, int64_t *out) {
    double value;
    if (!metres)
        return true;
    if (!node_number(metres, (double)least / METRE, (double)MAX_COORDINATE / METRE, &value,
                     self->err))
        return false;
    *out = llround(value * METRE);
    return true;
}

bool read_spot(reader *self, const node *at, location *out) {
    if (at->kind != NODE_LIST || at->count < 2 || at->count > 3)
        return node_fail(at, self->err,
                         "`at` needs two or three numbers; write it as [x, y] in metres");
    int64_t *coordinates[] = {&out->spot.x, &out->spot.y, &out->spot.z};
    for (size_t i = 0; i < at->count; i++)
        if (!read_length(self, at->values[i], -MAX_COORDINATE, coordinates[i]))
            return false;
    if (out->choices)
        return node_fail(at, self->err,
                         "a spot is on the whole plan, and so does not go with `any`; remove `at`");
    if (out->parent.kind != A_PLACE)
        return node_fail(at, self->err,
                         "only what lies directly in a place has a spot of its own; remove `at`");
    area floor = map_area(self->out, out->parent.index);
    out->has_spot = true;
    if (area_contains(floor, out->spot))
        return true;
    return node_fail(
        at, self->err,
        "this spot is outside %s, whose area is [%g, %g, %g, %g]; give x and y on the whole plan",
        map_name(self->out, out->parent.index), (double)floor.corner.x / METRE,
        (double)floor.corner.y / METRE, (double)floor.width / METRE, (double)floor.depth / METRE);
}

bool read_location(reader *self, const node *entry, unsigned kinds, uint32_t copy, location *out) {
    const node *parent = node_get(entry, "on");
    *out = (location){.on_top = parent != NULL};
    if (parent && node_get(entry, "in"))
        return node_fail(parent, self->err,
                         "an object lies either `in` or `on` something; remove one");
    if (!parent && !node_require(entry, "in", map_name(self->out, 0), &parent, self->err))
        return false;
    if (parent->kind == NODE_LIST && parent->count > 0) {
        uint32_t choices = (uint32_t)parent->count;
        for (uint32_t i = 0; copy == 0 && i < choices; i++)
            if (parent->values[i]->kind != NODE_MAP &&
                !reader_resolve(self, parent->values[i], kinds, &(named_entities){0}))
                return false;
        parent = parent->values[copy % choices];
        copy /= choices;
    }
    named_entities found;
    bool is_drawn = parent->kind == NODE_MAP;
    if (!(is_drawn ? read_any : reader_resolve)(self, parent,
                                                out->on_top ? KIND_BIT(AN_OBJECT) : kinds, &found))
        return false;
    out->choices = is_drawn ? found.count : 0;
    if (found.count == 0)
        return node_fail(parent, self->err,
                         "\"%s\" has a count of 0, so nothing can be there; raise it",
                         parent->text);
    out->parent =
        (entity){found.first.kind, found.first.index + (is_drawn ? 0 : copy % found.count)};
    const node *at = node_get(entry, "at");
    return !at || read_spot(self, at, out);
}

bool read_deadline(reader *self, const node *seconds, uint32_t *out_ms) {
    enum { LONGEST_DEADLINE_SECONDS = 86400 };
    double value = *out_ms / 1000.0;
    if (seconds && text_equal(text_folded(self->memory, seconds->text), "none"))
        value = 0;
    else if (!node_number(seconds, 0.1, LONGEST_DEADLINE_SECONDS, &value, self->err))
        return false;
    *out_ms = (uint32_t)llround(value * 1000);
    return true;
}
