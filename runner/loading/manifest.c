#include "runner/loading/manifest.h"

#include <unistd.h>

#include "common/base/files.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/storage/run_folder.h"
#include "common/wire/digest.h"
#include "common/yaml/read.h"
#include "runner/loading/relocation.h"

enum { FORMAT_VERSION = 1 };

/* What may change when a run is resumed: how long it is, what is made of it, how it bears failures,
 * and where its programs are. */
#define KEYS_BESIDE_THE_STORY \
    "ticks", "calls", "expect", "measures", "deadline", "on failure", "restarts", "snapshots"
#define SEAT_KEYS_BESIDE_THE_STORY \
    "deadline", "run", "run in", "speaks", "connects by", "trust save", "per process"

static const node *without(arena *memory, const node *map, const char *const *keys) {
    for (; map->kind == NODE_MAP && *keys; keys++)
        map = tree_with(memory, map, *keys, NULL);
    return map;
}

static void add_tree(buffer *values, const node *tree) {
    digest_add_number(values, tree->kind);
    digest_add_text(values, tree->text);
    digest_add_number(values, tree->count);
    for (size_t i = 0; i < tree->count; i++) {
        if (tree->kind == NODE_MAP)
            digest_add_text(values, tree->keys[i]->text);
        add_tree(values, tree->values[i]);
    }
}

static void add_seat(buffer *values, arena *memory, const node *entry) {
    entry = entry ? without(memory, entry, WORDS(SEAT_KEYS_BESIDE_THE_STORY)) : NULL;
    if (entry && entry->count > 0)
        add_tree(values, entry);
}

bool setting_is_beside_the_story(const tree_setting *setting) {
    size_t depth = node_keys_match(setting->parts[0], "agents")
                       ? 2
                       : node_keys_match(setting->parts[0], "world");
    const char *const *keys = depth > 0 ? WORDS(SEAT_KEYS_BESIDE_THE_STORY, "seat")
                                        : WORDS(KEYS_BESIDE_THE_STORY, "name");
    while (depth < setting->part_count && *keys && !node_keys_match(setting->parts[depth], *keys))
        keys++;
    return depth < setting->part_count && *keys;
}

const char *manifest_scenario_hash(const scenario_spec *scenario, arena *memory) {
    /* As it is written down, which spells some values differently. */
    const node *root =
        tree_parse(memory, SCENARIO_FILE, text_slice(scenario->plan->scenario), &(error){{0}});
    root = root ? root : scenario->root;
    buffer values = {0};
    add_tree(&values, without(memory, root, WORDS(KEYS_BESIDE_THE_STORY, "world", "agents")));
    add_seat(&values, memory, node_get(root, "world"));
    const node *agents = node_get(root, "agents");
    for (size_t i = 0; agents && i < agents->count; i++) {
        digest_add_text(&values, agents->keys[i]->text);
        add_seat(&values, memory, agents->values[i]);
    }
    const char *hash = digest_in_hex(memory, buffer_slice(&values));
    vec_free(&values);
    return hash;
}

json_t *manifest_versions(const loaded_scenario *loaded) {
    arena memory = {0};
    json_t *versions = json_pack("{ss si si ss}", "wits", WITS_VERSION, "protocol",
                                 WITS__PROTOCOL__PROTOCOL_VERSION, "simulation", SIMULATION_VERSION,
                                 "knowledge", knowledge_hash(&loaded->knowledge, &memory));
    arena_free(&memory);
    return versions;
}

bool manifest_write(const char *folder, const loaded_scenario *loaded, uint64_t per_process,
                    error *err) {
    arena memory = {0};
    char *knowledge_path = arena_text(&memory, loaded->knowledge.path);
    text_repair(knowledge_path);
    char *whole = path_resolved(&memory, folder);
    json_t *stored =
        json_pack("{si so ss ss sI si so?}", "format", FORMAT_VERSION, "versions",
                  manifest_versions(loaded), "knowledge_path", knowledge_path, "scenario",
                  manifest_scenario_hash(loaded->scenario, &memory), "per_process",
                  (json_int_t)per_process, "played_as", (int)loaded->scenario->plan->simulation,
                  "folder", whole ? json_string(whole) : NULL);
    bool written = json_save(run_folder_file(&memory, folder, MANIFEST_FILE), stored, err);
    json_decref(stored);
    arena_free(&memory);
    return written;
}

static json_t *read_manifest(arena *memory, const char *folder, error *err) {
    const char *path = run_folder_file(memory, folder, MANIFEST_FILE);
    json_error_t fault;
    json_t *stored = json_load_file(path, 0, &fault);
    const json_t *versions = json_object_get(stored, "versions");
    json_int_t simulation = json_integer_value(json_object_get(versions, "simulation"));
    if (access(path, F_OK) != 0)
        error_set(err,
                  "%s has no " MANIFEST_FILE
                  ", so no run began there; give the folder that `wits run` named",
                  folder);
    else if (!stored)
        error_set(err, "%s:%d: %s; restore the file from a copy", path, MAX(fault.line, 1),
                  fault.text);
    else if (json_integer_value(json_object_get(stored, "format")) != FORMAT_VERSION)
        error_set(err, "%s is not of format %d, which this Wits reads; use a newer Wits", path,
                  FORMAT_VERSION);
    else if (simulation > SIMULATION_VERSION)
        error_set(err,
                  "%s was made with simulation version %lld, and this Wits has version %d, which "
                  "would give another "
                  "result; use Wits %s for this, though `wits log` and `wits mind` still read it",
                  folder, simulation, SIMULATION_VERSION, json_text(versions, "wits"));
    else
        return stored;
    json_decref(stored);
    return NULL;
}

/* Its own; or if it has none, the one where it was, or else the usual one. */
static bool find_knowledge(const json_t *stored, const char *folder, open_knowledge *knowledge,
                           arena *memory, error *err) {
    const char *wanted = json_text(json_object_get(stored, "versions"), "knowledge");
    const char *path = json_text(stored, "knowledge_path");
    return knowledge_load_matching(knowledge, run_folder_file(memory, folder, KNOWLEDGE_FILE),
                                   wanted) ||
           knowledge_load_matching(knowledge, path, wanted) ||
           knowledge_load_matching(knowledge, NULL, wanted) ||
           fail(err,
                "%s used the knowledge base with the hash %s, which is no longer at %s; set "
                "WITS_KNOWLEDGE to a copy of it",
                folder, wanted, path);
}

/* A run keeps the rules that it began with, however often it is resumed. After version 2, agents
 * take turns to speak, note why they do and walk on past others, and after version 3 they see
 * attributes change. */
void play_by_earlier_rules(scenario_spec *scenario, uint32_t version) {
    scenario->plan->simulation = version;
    vec_each (later, &scenario->revisions)
        later->scenario->plan->simulation = version;
    for (size_t i = 0; version < 3 && i < scenario->cohorts.count; i++) {
        scenario->cohorts.items[i].seats->profile->longest_wait = 0;
        scenario->cohorts.items[i].seats->profile->is_of_0_1_0 = true;
    }
}

bool manifest_load_run(const char *folder, const text_list *settings, loaded_scenario *loaded,
                       manifest *out, error *err) {
    *loaded = (loaded_scenario){0};
    arena memory = {0};
    json_t *stored = read_manifest(&memory, folder, err);
    const char *path = run_folder_file(&memory, folder, SCENARIO_FILE);
    loaded->scenario = stored ? scenario_load(path, settings, err) : NULL;
    bool is_same =
        loaded->scenario &&
        (text_equal(manifest_scenario_hash(loaded->scenario, &memory),
                    json_text(stored, "scenario")) ||
         fail(err,
              "%s is not the scenario that the run began with; undo the edit or the --set, as only "
              "ticks, deadlines, "
              "programs, expectations, measures and the handling of failures may change",
              path));
    const char *was = json_text(stored, "folder");
    const char *is = path_resolved(&memory, folder);
    if (is_same && *was == '/' && is && !text_equal(was, is))
        loaded->scenario = relocate_programs(loaded->scenario, was, is, err);
    bool found = is_same && loaded->scenario &&
                 find_knowledge(stored, folder, &loaded->knowledge, &memory, err) &&
                 scenario_define_types(loaded, err);
    const json_t *versions = json_object_get(stored, "versions");
    json_int_t simulation = json_integer_value(json_object_get(versions, "simulation"));
    *out = (manifest){(uint64_t)MAX(0, json_integer_value(json_object_get(stored, "per_process"))),
                      .is_older = simulation < SIMULATION_VERSION};
    json_int_t played_as = json_integer_value(json_object_get(stored, "played_as"));
    if (found && (played_as > 0 || out->is_older))
        play_by_earlier_rules(loaded->scenario,
                              (uint32_t)(played_as > 0 ? played_as : MAX(1, simulation)));
    snprintf(out->wits_version, sizeof out->wits_version, "%s", json_text(versions, "wits"));
    json_decref(stored);
    arena_free(&memory);
    return found;
}

void manifest_blame_version(const manifest *self, error *err) {
    error_append(
        err,
        "; the run was made with an earlier simulation version, which played it otherwise, "
        "so use Wits %s for this, though `wits log` and `wits mind` still read it",
        self->wits_version);
}
