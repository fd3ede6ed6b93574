/* What a sweep consists of, from its command line. */
#include <inttypes.h>
#include <unistd.h>

#include "cli/loading/loading.h"
#include "cli/sweep/sweep.h"
#include "common/limits.h"
#include "common/text.h"
#include "common/tree/read.h"
#include "world/scenario/measures.h"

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

static bool read_seeds(sweep *self, const char *range, error *err) {
    if (!range)
        return fail(err, "a sweep needs seeds; add, say, --seeds 1..20");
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
    if (ends[1] < ends[0])
        return fail(err, "--seeds %s runs backwards; write %s..%s", range, texts[1], texts[0]);
    if (!sweep_check_size(self, ends[1] - ends[0] + 1, err))
        return false;
    for (uint64_t seed = ends[0]; seed <= ends[1]; seed++)
        vec_push(&self->seeds, seed);
    return true;
}

/* Up to the first comma that is outside YAML's brackets and quotes. */
static size_t value_length(const char *text) {
    size_t depth = 0;
    char quote = '\0';
    char before = ','; /* The last character but a space. A quote amid a word opens nothing. */
    const char *at = text;
    for (; *at && (quote || depth > 0 || *at != ','); at++) {
        if (quote == '"' && *at == '\\' && at[1])
            at++;
        else if (quote && *at == quote)
            quote = '\0';
        else if (!quote && strchr("\"'", *at) && strchr(",:[{'", before))
            quote = *at;
        else if (!quote && strchr("[{", *at))
            depth++;
        else if (!quote && depth > 0 && strchr("]}", *at))
            depth--;
        if (*at != ' ')
            before = *at;
    }
    return (size_t)(at - text);
}

static char *trimmed(arena *memory, const char *text, size_t length) {
    size_t start = MIN(strspn(text, " "), length);
    while (length > start && text[length - 1] == ' ')
        length--;
    return arena_text_part(memory, text + start, length - start);
}

static bool add_value(sweep *self, varied_key *varied, const char *typed, error *err) {
    if (!*typed)
        return fail(err, "--vary %s has an empty value; remove a comma, or write ~ for none",
                    varied->key);
    if ((varied->count + 1) * combination_count(self) > MAX_COMBINATIONS)
        return fail(
            err,
            "a sweep has at most %d combinations of values; vary fewer, or make several sweeps",
            MAX_COMBINATIONS);
    const char *origin = arena_format(&self->memory, "--vary %s=%s", varied->key, typed);
    const node *parsed = tree_parse(&self->memory, origin, text_slice(typed), err);
    if (!parsed)
        return false;
    varied_value value = {
        typed, parsed->kind == NODE_SCALAR && *parsed->text ? parsed->text : typed,
        node_is_integer(parsed, &(int64_t){0}) || node_is_decimal(parsed, &(double){0})};
    for (size_t i = 0; i < varied->count; i++)
        if (text_equal(varied->values[i].shown, value.shown))
            return fail(err, "--vary %s has the value %s twice; remove one", varied->key, typed);
    arena_append(&self->memory, varied->values, varied->count, value);
    return true;
}

static bool is_same_key(arena *memory, const char *left, const char *right) {
    return text_equal(text_folded(memory, left), text_folded(memory, right));
}

static bool read_varied(sweep *self, const arguments *given, const char *text, error *err) {
    const char *equals = strchr(text, '=');
    if (text_valid_length(text, strlen(text)) < strlen(text))
        return fail(err, "--vary: this is not UTF-8 text; check the terminal's encoding");
    if (!equals || equals == text)
        return fail(err, "--vary %s: write it as KEY=V1,V2, such as agents.NAME.count=5,10", text);
    if (self->varied.count == MAX_VARIED_KEYS)
        return fail(err, "a sweep varies at most %d keys; give the others with --set",
                    MAX_VARIED_KEYS);
    varied_key varied = {.key = trimmed(&self->memory, text, (size_t)(equals - text))};
    if (is_same_key(&self->memory, varied.key, "seed"))
        return fail(err, "--vary cannot change the seed; write --seeds A..B");
    if (is_same_key(&self->memory, varied.key, "ticks") && argument(given, "ticks"))
        return fail(err, "both --ticks and --vary give the ticks; remove one");
    vec_each (earlier, &self->varied)
        if (is_same_key(&self->memory, earlier->key, varied.key))
            return fail(err, "%s is varied twice; give all its values in one --vary", varied.key);
    for (const char *at = equals; *at;) {
        size_t length = value_length(++at);
        if (!add_value(self, &varied, trimmed(&self->memory, at, length), err))
            return false;
        at += length;
    }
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

static bool keep_scenario(sweep *self, const scenario *plan, error *err) {
    vec_each (cohort, &plan->cohorts)
        if (cohort->is_open && cohort->seats->n_names > 0)
            return node_fail(
                node_get(cohort->source, "seat"), err,
                "nobody can fill an open seat in a sweep; give it a program with `run`");
    size_t bytes = strlen(plan->plan->scenario) * combination_count(self);
    if (bytes > MAX_FROZEN_BYTES)
        return fail(err, "a sweep's scenarios take at most %zu MiB together; vary fewer values",
                    MAX_FROZEN_BYTES / MIB);
    vec_push(&self->scenarios, arena_text(&self->memory, plan->plan->scenario));
    if (!self->name)
        self->name = arena_text(&self->memory, plan->plan->name);
    vec_each (measure, &plan->measures)
        names_add(&self->quantities, measure->name);
    self->has_expectations |= plan->expectations.count > 0;
    return names_count(&self->quantities) <= MAX_MEASURES ||
           fail(err, "a sweep has at most %d measures in all; remove some", MAX_MEASURES);
}

/* It is loaded just as `wits run` would load it, with the varied values as the last settings. */
static bool load_combination(sweep *self, const arguments *given, uint32_t combination,
                             error *err) {
    arguments settings = {.operands = given->operands};
    for (size_t i = 0; i < given->option_names.count; i++) {
        vec_push(&settings.option_names, given->option_names.items[i]);
        vec_push(&settings.option_values, given->option_values.items[i]);
    }
    for (size_t key = 0; key < self->varied.count; key++) {
        vec_push(&settings.option_names, "set");
        vec_push(&settings.option_values, setting_for(self, &self->memory, combination, key));
    }
    loaded_scenario loaded;
    bool is_sound =
        scenario_load_given(&loaded, &settings, err) && keep_scenario(self, loaded.plan, err);
    if (!is_sound && self->varied.count > 0)
        error_append(err, " (with %s; no run was started)",
                     sweep_label(self, &self->memory, combination));
    scenario_unload(&loaded);
    vec_free(&settings.option_names);
    vec_free(&settings.option_values);
    return is_sound;
}

/* The whole path, so that a row's command works from any folder. */
static bool read_minds(sweep *self, const char *run, error *err) {
    if (!run)
        return true;
    char *whole = realpath(run, NULL);
    if (whole && text_valid_length(whole, strlen(whole)) == strlen(whole))
        self->minds = arena_text(&self->memory, whole);
    free(whole);
    return self->minds ||
           fail(err, "--minds: cannot use %s; give the folder of an earlier run", run);
}

static bool check_setting(sweep *self, const char *setting, error *err) {
    const char *key = trimmed(&self->memory, setting, strcspn(setting, "="));
    return text_valid_length(key, strlen(key)) < strlen(key) ||
           !is_same_key(&self->memory, key, "seed") ||
           fail(err, "--set cannot give a sweep's seed; write --seeds A..B");
}

bool sweep_design(sweep *self, const arguments *given, error *err) {
    for (size_t i = 0; i < given->option_names.count; i++) {
        const char *option = given->option_names.items[i];
        const char *value = given->option_values.items[i];
        if ((text_equal(option, "vary") && !read_varied(self, given, value, err)) ||
            (text_equal(option, "set") && !check_setting(self, value, err)))
            return false;
    }
    if (!read_seeds(self, argument(given, "seeds"), err) ||
        !read_minds(self, argument(given, "minds"), err))
        return false;
    if (!self->folder)
        return fail(err, "a sweep needs a folder of its own; add --out DIR");
    for (uint32_t combination = 0; combination < combination_count(self); combination++)
        if (!load_combination(self, given, combination, err))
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
    arena_free(&self->memory);
}
