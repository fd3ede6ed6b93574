/* What a sweep consists of. */
#include <inttypes.h>
#include <unistd.h>

#include "analysis/minds/heritage.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/digest.h"
#include "common/yaml/read.h"
#include "runner/loading/program_files.h"
#include "runner/loading/warnings.h"
#include "runner/sweep/sweep.h"
#include "scenario/measures.h"

#define MAX_FROZEN_BYTES (512 * MIB)

static size_t combination_count(const sweep *self) {
    size_t count = 1;
    vec_each (each, &self->varied)
        count *= each->count;
    return count;
}

bool sweep_check_size(const sweep *self, uint64_t seed_count, error *err) {
    size_t combinations = combination_count(self);
    return seed_count <= MAX_SWEEP_RUNS / combinations ||
           fail(err,
                "a sweep has at most %d runs, and this has %" PRIu64
                " seeds for %zu combination%s; take fewer, or make several sweeps",
                MAX_SWEEP_RUNS, seed_count, combinations, text_plural(combinations));
}

static bool read_seed_range(sweep *self, const char *range, error *err) {
    const char *dots = strstr(range, "..");
    const char *texts[] = {dots ? arena_text_part(&self->memory, range, (size_t)(dots - range))
                                : range,
                           dots ? dots + 2 : range};
    uint64_t ends[2];
    for (size_t i = 0; i < 2; i++)
        if (!node_count(&(node){.text = texts[i], .file = "--seeds"}, 0, INT64_MAX, &ends[i],
                        err)) {
            error_append(err, ", as in --seeds 1..20");
            return false;
        }
    if (self->seeds.count > 0 && ends[0] <= *vec_last(&self->seeds))
        return fail(
            err, "--seeds gives %s after a seed that is no lower; list each once, in rising order",
            texts[0]);
    if (ends[1] < ends[0])
        return fail(err, "--seeds %s runs backwards; write %s..%s", range, texts[1], texts[0]);
    if (!sweep_check_size(self, self->seeds.count + (ends[1] - ends[0] + 1), err))
        return false;
    for (uint64_t seed = ends[0]; seed <= ends[1]; seed++)
        vec_push(&self->seeds, seed);
    return true;
}

static bool read_seeds(sweep *self, const char *ranges, error *err) {
    if (!ranges)
        return fail(err, "a sweep needs seeds; add, say, --seeds 1..20");
    char *rest = arena_text(&self->memory, ranges);
    for (const char *range; (range = strsep(&rest, ","));)
        if (!read_seed_range(self, range, err))
            return false;
    return true;
}

static bool is_same_key(arena *memory, const char *left, const char *right) {
    return text_equal(text_folded(memory, left), text_folded(memory, right));
}

static bool read_varied(sweep *self, const sweep_request *given, const char *text, error *err) {
    const char *equals = strchr(text, '=');
    if (text_valid_length(text, strlen(text)) < strlen(text))
        return fail(err, "--vary: this is not UTF-8 text; check the terminal's encoding");
    if (!equals || equals == text)
        return fail(err, "--vary %s: write it as KEY=V1,V2, such as agents.NAME.count=5,10", text);
    if (self->varied.count == MAX_VARIED_KEYS)
        return fail(err, "a sweep varies at most %d keys; give the others with --set",
                    MAX_VARIED_KEYS);
    varied_key varied = {.key = text_trimmed(&self->memory, text, (size_t)(equals - text))};
    if (is_same_key(&self->memory, varied.key, "seed"))
        return fail(err, "--vary cannot change the seed; write --seeds A..B");
    if (is_same_key(&self->memory, varied.key, "ticks") && given->has_ticks)
        return fail(err, "both --ticks and --vary give the ticks; remove one");
    vec_each (earlier, &self->varied)
        if (is_same_key(&self->memory, earlier->key, varied.key))
            return fail(err, "%s is varied twice; give all its values in one --vary", varied.key);
    if (!varied_key_read(&varied, &self->memory, equals + 1,
                         MAX_COMBINATIONS / combination_count(self), err))
        return false;
    vec_push(&self->varied, varied);
    return true;
}

const varied_value *sweep_value(const sweep *self, uint32_t combination, size_t key) {
    size_t rest = combination;
    for (size_t later = self->varied.count - 1; later > key; later--)
        rest /= self->varied.items[later].count;
    return &self->varied.items[key].values[rest % self->varied.items[key].count];
}

static const char *setting_for(const sweep *self, arena *memory, uint32_t combination, size_t key) {
    return arena_format(memory, "%s=%s", self->varied.items[key].key,
                        sweep_value(self, combination, key)->typed);
}

const char *sweep_label(const sweep *self, arena *memory, uint32_t combination) {
    const char *label = "";
    for (size_t key = 0; key < self->varied.count; key++)
        label = arena_format(memory, "%s%s%s", label, key ? ", " : "",
                             setting_for(self, memory, combination, key));
    return label;
}

static bool keep_scenario(sweep *self, const scenario_spec *scenario, error *err) {
    vec_each (cohort, &scenario->cohorts)
        if (cohort->is_open && (cohort->seats->n_names > 0 || cohort->is_spawned))
            return node_fail(
                node_get(cohort->source, "seat"), err,
                "nobody can fill an open seat in a sweep; give it a program with `run`");
    size_t bytes = strlen(scenario->plan->scenario) * combination_count(self);
    if (bytes > MAX_FROZEN_BYTES)
        return fail(err, "a sweep's scenarios take at most %zu MiB together; vary fewer values",
                    MAX_FROZEN_BYTES / MIB);
    vec_push(&self->scenarios, arena_text(&self->memory, scenario->plan->scenario));
    if (!self->name)
        self->name = arena_text(&self->memory, scenario->plan->name);
    vec_each (measure, &scenario->measures)
        names_add(&self->quantities, measure->name);
    self->has_expectations |= scenario->expectations.count > 0;
    return names_count(&self->quantities) <= MAX_MEASURES ||
           fail(err, "a sweep has at most %d measures in all; remove some", MAX_MEASURES);
}

/* What is kept while the combinations are checked. */
typedef struct {
    names experiments; /* A hash of what each combination comes to. */
    names programs;    /* Those whose files are known. */
    names warnings;
} design_notes;

/* Only a program reads these keys. */
static const node *without_idle_keys(arena *memory, const node *entry) {
    if (entry->kind != NODE_MAP || node_get(entry, "run") || node_get(entry, "llm"))
        return entry;
    return tree_with(memory, tree_with(memory, entry, "settings", NULL), "rewards", NULL);
}

static const char *hash_experiment(scenario_spec *scenario) {
    arena *memory = &scenario->memory;
    buffer text = {0};
    const node *world = node_get(scenario->root, "world");
    const node *agents = node_get(scenario->root, "agents");
    tree_write_yaml(
        &text, tree_with(memory, tree_with(memory, scenario->root, "world", NULL), "agents", NULL));
    if (world)
        tree_write_yaml(&text, without_idle_keys(memory, world));
    bool shows_all = scenario->outside_world.command != NULL; /* It is sent the whole scenario. */
    for (size_t i = 0; agents && i < agents->count; i++) {
        digest_add_text(&text, agents->keys[i]->text);
        tree_write_yaml(&text, shows_all ? agents->values[i]
                                         : without_idle_keys(memory, agents->values[i]));
    }
    const char *hash = digest_in_hex(memory, buffer_slice(&text));
    vec_free(&text);
    return hash;
}

static bool check_distinct(sweep *self, design_notes *notes, scenario_spec *scenario,
                           uint32_t combination, error *err) {
    uint32_t twin = names_add(&notes->experiments, hash_experiment(scenario));
    return twin == combination ||
           fail(err,
                "this is the same experiment as with %s, since nothing uses the value, or a later "
                "one replaces it; vary a key that takes effect",
                sweep_label(self, &scenario->memory, twin));
}

static void add_program(sweep *self, design_notes *notes, const program_spec *program) {
    buffer identity = {0};
    for (const char **word = program->command; word && *word; word++)
        digest_add_text(&identity, *word);
    digest_add_text(&identity, program->folder);
    digest_add_text(&identity, program->settings);
    uint32_t known = names_count(&notes->programs);
    if (names_add_bytes(&notes->programs, identity.items, identity.count) == known)
        program_files_gather(program, program->folder, &self->files);
    vec_free(&identity);
}

/* It is loaded just as `wits run` would load it, with the varied values as the last settings. */
static bool load_combination(sweep *self, design_notes *notes, const sweep_request *given,
                             uint32_t combination, error *err) {
    scenario_request request = {given->base.path, .knowledge_path = given->base.knowledge_path};
    vec_each (setting, &given->base.settings)
        vec_push(&request.settings, *setting);
    for (size_t key = 0; key < self->varied.count; key++)
        vec_push(&request.settings, setting_for(self, &self->memory, combination, key));
    loaded_scenario loaded;
    word_check words = {0};
    bool is_sound =
        scenario_load_requested(&loaded, &request, err) && scenario_check_programs(&loaded, err) &&
        (!self->minds || heritage_load_quietly(loaded.scenario, self->minds, err)) &&
        word_check_begin(&words, &loaded, err) && keep_scenario(self, loaded.scenario, err) &&
        check_distinct(self, notes, loaded.scenario, combination, err);
    if (is_sound) {
        warnings_gather(&words, &notes->warnings);
        add_program(self, notes, &loaded.scenario->outside_world);
        vec_each (cohort, &loaded.scenario->cohorts)
            add_program(self, notes, &cohort->program);
    }
    if (!is_sound && self->varied.count > 0)
        error_append(err, " (with %s; no run was started)",
                     sweep_label(self, &self->memory, combination));
    word_check_free(&words);
    scenario_unload(&loaded);
    vec_free(&request.settings);
    return is_sound;
}

static bool load_combinations(sweep *self, const sweep_request *given, error *err) {
    design_notes notes = {0};
    bool is_sound = true;
    for (uint32_t combination = 0; is_sound && combination < combination_count(self); combination++)
        is_sound = load_combination(self, &notes, given, combination, err);
    if (is_sound)
        warnings_print(&notes.warnings);
    names_free(&notes.experiments);
    names_free(&notes.programs);
    names_free(&notes.warnings);
    return is_sound;
}

/* The whole path, so that a row's command works from any folder. */
static bool read_minds(sweep *self, const char *run, error *err) {
    if (!run)
        return true;
    self->minds = path_resolved(&self->memory, run);
    if (!self->minds || text_holds_control(self->minds))
        return fail(err, "--minds: cannot use %s; give the folder of an earlier run", run);
    stored_minds *minds = stored_minds_open(self->minds, err);
    if (minds)
        names_add(&self->files, stored_minds_path(minds));
    stored_minds_close(minds);
    return minds != NULL;
}

static bool check_setting(sweep *self, const char *setting, error *err) {
    const char *key = text_trimmed(&self->memory, setting, strcspn(setting, "="));
    return text_valid_length(key, strlen(key)) < strlen(key) ||
           !is_same_key(&self->memory, key, "seed") ||
           fail(err, "--set cannot give a sweep's seed; write --seeds A..B");
}

bool sweep_design(sweep *self, const sweep_request *given, error *err) {
    vec_each (text, &given->varied)
        if (!read_varied(self, given, *text, err))
            return false;
    vec_each (setting, &given->base.settings)
        if (!check_setting(self, *setting, err))
            return false;
    if (!read_seeds(self, given->seeds, err) || !read_minds(self, given->minds, err))
        return false;
    if (!self->folder)
        return fail(err, "a sweep needs a folder of its own; add --out DIR");
    if (!load_combinations(self, given, err) ||
        !knowledge_load(&self->knowledge, given->base.knowledge_path, err))
        return false;
    names_add(&self->quantities, TICKS_COLUMN);
    names_add(&self->quantities, EXPECTATIONS_COLUMN);
    return true;
}

void sweep_free(sweep *self) {
    if (self->lock >= 0)
        close(self->lock);
    vec_free(&self->seeds);
    vec_free(&self->varied);
    vec_free(&self->scenarios);
    vec_free(&self->rows);
    names_free(&self->quantities);
    names_free(&self->files);
    names_free(&self->outputs);
    json_decref(self->stamps);
    knowledge_unload(&self->knowledge);
    arena_free(&self->memory);
}
