/* What may differ between a scenario and the one that takes its place in the course of a run. Any
 * other difference would have no effect, or would alter the past, and so must be refused. */
#include "common/logic/print.h"
#include "scenario/measures.h"
#include "scenario/reader.h"

static const node empty = {NODE_MAP, .text = ""};

/* An entry that is left with no key is as good as an empty one. */
static const node *without(arena *memory, const node *map, const char *const *keys) {
    for (; map && map->kind == NODE_MAP && *keys; keys++)
        map = tree_with(memory, map, *keys, NULL);
    return map && map->count > 0 ? map : &empty;
}

static const node *settled_part(arena *memory, const scenario_spec *scenario) {
    bool is_built_in = !scenario->outside_world.command;
    const node *root = scenario->root;
    const node *world = node_get(root, "world");
    if (is_built_in) {
        root = without(
            memory, root,
            WORDS("world", "seed", "parameters", "laws", "actions", "events", "rules", "until"));
        world = without(memory, world,
                        WORDS("speed", "reach", "earshot", "sight", "company", "glance", "unseen",
                              "ranges", "durations", "most agents"));
        root = tree_with(memory, root, "world", world);
    }
    if (scenario->cohorts.count == 0)
        return root;
    node *agents = tree_with_own_values(memory, node_get(root, "agents"));
    for (size_t i = 0; i < agents->count; i++) {
        const node *entry =
            without(memory, agents->values[i], WORDS("settings", is_built_in ? "speed" : NULL));
        /* An agent's model may change, but not whether it has one. */
        agents->values[i] =
            node_get(entry, "llm") ? tree_with(memory, entry, "llm", &empty) : entry;
    }
    return tree_with(memory, root, "agents", agents);
}

static void add_query(buffer *out, arena *memory, const scenario_spec *scenario,
                      const rule *query) {
    bool *used = arena_new(memory, names_count(&scenario->words.predicates), sizeof *used);
    scenario_mark_predicates(scenario, query, used);
    print_body(out, &scenario->words, query, NULL);
    vec_each (each, &scenario->rules.rules)
        if (used[each->head.predicate])
            print_rule(out, &scenario->words, each);
}

/* Each of these writes down one thing that must stay the same. */
typedef void describer(buffer *out, arena *memory, const scenario_spec *scenario, uint64_t tick);

static void describe_judgements(buffer *out, arena *memory, const scenario_spec *scenario,
                                uint64_t tick) {
    (void)tick;
    vec_each (each, &scenario->expectations)
        add_query(out, memory, scenario, &each->query);
    vec_each (each, &scenario->measures)
        if (each->query.source)
            add_query(out, memory, scenario, &each->query.query);
}

/* An agent goes on believing what it knew of actions and of its speed. */
static void describe_minds(buffer *out, arena *memory, const scenario_spec *scenario,
                           uint64_t tick) {
    (void)memory, (void)tick;
    vec_each (cohort, &scenario->cohorts) {
        Wits__Profile told = *cohort->seats->profile;
        told.n_skills = told.n_revisions = 0;
        told.speed = told.longest_wait = 0;
        told.is_of_0_1_0 = false;
        told.settings = wire_text("");
        wire_encode(out, &told.base);
    }
}

static void add_objects(buffer *out, const object_spec *objects, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_format(out, "%s %s\n", objects[i].type, objects[i].name ? objects[i].name : "");
        if (objects[i].properties && (i == 0 || objects[i].properties != objects[i - 1].properties))
            tree_write_yaml(out, objects[i].properties);
    }
}

static void describe_objects(buffer *out, arena *memory, const scenario_spec *scenario,
                             uint64_t tick) {
    (void)memory, (void)tick;
    add_objects(out, scenario->objects.items, scenario->objects.count);
    add_objects(out, scenario->prototypes.items, scenario->prototypes.count);
}

static void describe_verbs(buffer *out, arena *memory, const scenario_spec *scenario,
                           uint64_t tick) {
    (void)memory, (void)tick;
    vec_each (verb, &scenario->verbs.entries)
        buffer_format(out, "%s\n", verb->text);
}

static void describe_past(buffer *out, arena *memory, const scenario_spec *scenario,
                          uint64_t tick) {
    (void)memory;
    vec_each (event, &scenario->schedule)
        if (event->tick <= tick)
            buffer_format(out, "%llu %d %u %u\n", (unsigned long long)event->tick,
                          (int)event->what.kind, event->subjects.first.index,
                          event->subjects.count);
    vec_each (agent, &scenario->agents)
        buffer_add_text(out, agent->joins_later ? "l" : "-");
}

const char *revision_find_obstacle(arena *memory, const scenario_spec *before,
                                   const scenario_spec *after, uint64_t tick) {
    static const struct {
        describer *describe;
        const char *words;
    } parts[] = {
        {describe_verbs, "the list of actions"},
        {describe_objects, "what kinds of object there are or appear"},
        {describe_past, "an event that is past, or who is there at the start"},
        {describe_minds, "an agent's tasks, reactions or rewards"},
        {describe_judgements, "what a measure or an expectation asks"},
    };
    const char *key =
        tree_find_difference(memory, settled_part(memory, before), settled_part(memory, after));
    const char *obstacle = key ? arena_format(memory, "`%s`", key) : NULL;
    for (size_t i = 0; !obstacle && i < COUNT_OF(parts); i++) {
        buffer one = {0};
        buffer other = {0};
        parts[i].describe(&one, memory, before, tick);
        parts[i].describe(&other, memory, after, tick);
        obstacle = slice_equal(buffer_slice(&one), buffer_slice(&other)) ? NULL : parts[i].words;
        vec_free(&one);
        vec_free(&other);
    }
    return obstacle;
}
