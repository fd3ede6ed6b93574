#include "runner/game/level.h"

#include <inttypes.h>

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/loading/type_defaults.h"

typedef struct level_entry {
    level_kind kind;
    const char *name;
    const node *keys;
} level_entry;

bool point_from_vector(point *out, wits_vector metres, error *err) {
    const double most = (double)MAX_COORDINATE / METRE;
    if (!(fabs(metres.x) <= most && fabs(metres.y) <= most && fabs(metres.z) <= most))
        return fail(err, "(%g, %g, %g) is out of range; give numbers of metres within %g km of 0",
                    metres.x, metres.y, metres.z, most / 1000);
    *out = (point){llround(metres.x * METRE), llround(metres.y * METRE), llround(metres.z * METRE)};
    return true;
}

bool check_text(const char *text, size_t most, const char *what, error *err) {
    size_t size = strlen(text);
    if (size > most)
        return fail(err, "%s has more than %zu bytes; shorten it", what, most);
    return text_valid_length(text, size) == size ||
           fail(err, "%s is not UTF-8; encode it as that", what);
}

/* `origin` stands for the file in errors. */
static node *new_node(arena *memory, node_kind shape, const char *origin) {
    return arena_copy(memory, &(node){shape, .text = "", .file = origin}, sizeof(node));
}

static const node *word(arena *memory, const char *text, const char *origin) {
    node *made = new_node(memory, NODE_SCALAR, origin);
    made->text = arena_text(memory, text);
    return made;
}

/* A name such as `null` or `007` must stay what it is. */
static const node *quoted(arena *memory, const char *text, const char *origin) {
    node *made = (node *)word(memory, text, origin);
    made->quoted = true;
    return made;
}

static const node *lengths(arena *memory, const int64_t *values, size_t count, const char *origin) {
    node *list = new_node(memory, NODE_LIST, origin);
    for (size_t i = 0; i < count; i++) {
        const char *metres = arena_format(memory, "%.15g", (double)values[i] / METRE);
        arena_append(memory, list->values, list->count, word(memory, metres, origin));
    }
    return list;
}

static const node *read_keys(arena *memory, const level_part *part, const char *origin,
                             error *err) {
    point at = {0};
    point size = {0};
    const node *more = tree_parse(memory, origin, text_slice(part->more), err);
    if (!more || !node_check_map(more, "`more`", err))
        return NULL;
    if ((part->at && !point_from_vector(&at, *part->at, err)) ||
        !point_from_vector(&size, (wits_vector){part->width, part->depth}, err)) {
        error_prefix(err, "%s: ", origin);
        return NULL;
    }
    const node *keys = node_is_empty(more) ? new_node(memory, NODE_MAP, origin) : more;
    if (part->kind == LEVEL_PLACE)
        return tree_with(memory, keys, "area",
                         lengths(memory, (int64_t[]){at.x, at.y, size.x, size.y}, 4, origin));
    if (part->at)
        keys = tree_with(memory, keys, "at",
                         lengths(memory, (int64_t[]){at.x, at.y, at.z}, at.z ? 3 : 2, origin));
    if (*part->in)
        keys = tree_with(memory, keys, part->kind == LEVEL_DOOR ? "to" : "in",
                         quoted(memory, part->in, origin));
    return part->kind == LEVEL_THING
               ? tree_with(memory, keys, "name", quoted(memory, part->name, origin))
               : keys;
}

bool level_add(level *self, const level_part *part, error *err) {
    static const char *const kinds[] = {"place", "door from", "thing", "character", "player"};
    if (!*part->name || (part->kind == LEVEL_DOOR && !*part->in))
        return fail(err, "a name is empty; name each part of the level, and both sides of a door");
    if (!check_text(part->name, MAX_NAME_BYTES, "a name", err) ||
        !check_text(part->in, MAX_NAME_BYTES, "a name", err))
        return false;
    arena *memory = &self->memory;
    const char *origin = arena_format(memory, "the level's %s %s", kinds[part->kind], part->name);
    const node *keys = read_keys(memory, part, origin, err);
    if (keys)
        vec_push(&self->entries, (level_entry){part->kind, arena_text(memory, part->name), keys});
    return keys != NULL;
}

bool level_set(level *self, const char *setting, error *err) {
    const char *kept = arena_text(&self->memory, setting);
    if (!check_text(kept, SIZE_MAX, "the setting", err) ||
        !tree_setting_read(&(tree_setting){0}, &self->memory, kept, err))
        return false;
    vec_push(&self->settings, kept);
    return true;
}

void level_free(level *self) {
    vec_free(&self->entries);
    vec_free(&self->settings);
    arena_free(&self->memory);
}

/* The entries of `places`, `objects` or `agents`, to be changed by name. */
typedef struct {
    arena *memory;
    node *whole;
    names known;
    id_list indices; /* Numbered like `known`. */
} section;

static void section_append(section *self, const char *name, const node *entry) {
    node *whole = self->whole;
    if (name && names_add(&self->known, name) == self->indices.count)
        vec_push(&self->indices, (uint32_t)whole->count);
    if (whole->kind == NODE_MAP) {
        whole->keys = arena_grown(self->memory, (void *)whole->keys, whole->count, sizeof(node *));
        whole->keys[whole->count] = quoted(self->memory, name, entry->file);
    }
    arena_append(self->memory, whole->values, whole->count, entry);
}

static section section_open(arena *memory, const node *given, node_kind shape) {
    section self = {memory, new_node(memory, shape, "the level")};
    for (size_t i = 0; shape == NODE_LIST && i < node_item_count(given); i++) {
        const node *name = node_get(node_item(given, i), "name");
        section_append(&self, name ? name->text : NULL, node_item(given, i));
    }
    for (size_t i = 0; shape == NODE_MAP && given && i < given->count; i++) {
        section_append(&self, given->keys[i]->text, given->values[i]);
        self.whole->keys[i] = given->keys[i];
    }
    return self;
}

static const node **section_entry(section *self, const char *name, const char *origin) {
    if (names_find(&self->known, name) == NONE)
        section_append(self, name, new_node(self->memory, NODE_MAP, origin));
    return &self->whole->values[self->indices.items[names_find(&self->known, name)]];
}

static const node *section_close(section *self, const node *root, const char *key) {
    names_free(&self->known);
    vec_free(&self->indices);
    return self->whole->count > 0 ? tree_with(self->memory, root, key, self->whole) : root;
}

/* Where the level puts something, the scenario's account of that no longer holds. */
static void lay_over(section *self, const level_entry *over) {
    const node **entry = section_entry(self, over->name, over->keys->file);
    bool is_put = node_get(over->keys, "in") || node_get(over->keys, "on");
    for (const char *const *key = WORDS("in", "on", "at"); is_put && *key; key++)
        *entry = (*entry)->kind == NODE_MAP ? tree_with(self->memory, *entry, *key, NULL) : *entry;
    *entry = tree_merge(self->memory, *entry, over->keys);
}

/* Returns the place's other doors, and lays `door` over the one that led there. */
static node *take_door_out(section *places, const char *from, const char *to, const node **door) {
    arena *memory = places->memory;
    const node **place = section_entry(places, from, (*door)->file);
    const node *doors = node_get(*place, "doors");
    node *others = new_node(memory, NODE_LIST, (*door)->file);
    for (size_t i = 0; i < node_item_count(doors); i++) {
        const node *each = node_item(doors, i);
        if (text_equal((node_get(each, "to") ? node_get(each, "to") : each)->text, to))
            *door = tree_merge(memory, each, *door);
        else
            arena_append(memory, others->values, others->count, each);
    }
    *place = tree_with(memory, *place, "doors", others);
    return others;
}

static void hang_door(section *places, const level_entry *entry) {
    const node *door = entry->keys;
    const char *to = node_get(door, "to")->text;
    if (names_find(&places->known, to) != NONE) /* Or the reader will say that it is unknown. */
        take_door_out(places, to, entry->name, &door);
    node *doors = take_door_out(places, entry->name, to, &door);
    arena_append(places->memory, doors->values, doors->count, door);
}

static const node *with_word(arena *memory, const node *map, const char *key, const char *text) {
    return tree_with(memory, map, key, word(memory, text, "the game"));
}

/* A game never waits for a program, and never asks one the same thing twice. */
static const node *as_outsider(arena *memory, const node *entry) {
    const node *seat = node_get(entry, "seat");
    const node *thinks = node_get(entry, "thinks");
    if (!node_get(entry, "run") && !(seat && node_keys_match(seat->text, "open")))
        return entry;
    if (!thinks || text_equal(thinks->text, "0"))
        entry = with_word(memory, entry, "thinks", "freely");
    return with_word(memory, entry, "deterministic", "false");
}

static const node *as_player(arena *memory, const node *entry) {
    entry = tree_with(memory, tree_with(memory, entry, "run", NULL), "thinks", NULL);
    entry = with_word(memory, entry, "seat", "open");
    entry = with_word(memory, entry, "wake", "every tick");
    return with_word(memory, entry, "deterministic", "false");
}

typedef struct {
    const level *described;
    const knowledge_base *base;
} amendment;

static const node *amend(arena *memory, const node *root, const void *context) {
    const amendment *self = context;
    const node *maps[] = {node_get(root, "places"), node_get(root, "agents")};
    if ((maps[0] && maps[0]->kind != NODE_MAP) || (maps[1] && maps[1]->kind != NODE_MAP))
        return root; /* The reader will say so. */
    section places = section_open(memory, maps[0], NODE_MAP);
    section agents = section_open(memory, maps[1], NODE_MAP);
    section objects = section_open(memory, node_get(root, "objects"), NODE_LIST);
    section *const sections[] = {&places, NULL, &objects, &agents, &agents};
    vec_each (entry, &self->described->entries)
        if (entry->kind != LEVEL_DOOR)
            lay_over(sections[entry->kind], entry);
    for (size_t i = 0; i < agents.whole->count; i++)
        agents.whole->values[i] = as_outsider(memory, agents.whole->values[i]);
    vec_each (entry, &self->described->entries) {
        const node **player =
            entry->kind == LEVEL_PLAYER ? section_entry(&agents, entry->name, "") : NULL;
        if (player)
            *player = as_player(memory, *player);
        if (entry->kind == LEVEL_DOOR)
            hang_door(&places, entry);
    }
    root = section_close(&places, root, "places");
    root = section_close(&objects, root, "objects");
    root = section_close(&agents, root, "agents");
    root = with_word(memory, root, "ticks", arena_format(memory, "%" PRIu64, MAX_TICKS));
    return spread_type_defaults(memory, root, self->base);
}

static bool check_seats(const scenario_spec *scenario, error *err) {
    vec_each (cohort, &scenario->cohorts)
        if (cohort->program.command && !cohort->seats->profile->thinks_freely &&
            cohort->seats->profile->thinks == 0)
            return node_fail(cohort->source, err,
                             "a game cannot wait for a program on every tick; remove `thinks`");
    return !scenario->outside_world.command ||
           node_fail(scenario->outside_world.source, err,
                     "a game needs the built-in world; remove the world's `run`");
}

bool level_load(const level *self, const char *path, const char *knowledge, loaded_scenario *out,
                error *err) {
    *out = (loaded_scenario){0};
    if (knowledge_load(&out->knowledge, knowledge, err))
        out->scenario = scenario_load_amended(path, &self->settings, amend,
                                              &(amendment){self, out->knowledge.base}, err);
    return out->scenario && scenario_define_types(out, err) && check_seats(out->scenario, err) &&
           scenario_check_programs(out, err);
}
