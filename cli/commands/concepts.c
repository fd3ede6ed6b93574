#include "analysis/samples/trace.h"
#include "analysis/story/concept_json.h"
#include "cli/command.h"
#include "common/yaml/read.h"

enum { JSON_FLAGS = JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15) };

/* One item of a list on each line, so that two reports can be compared with diff. */
static void print_member(const json_t *value) {
    if (json_array_size(value) == 0) {
        json_dumpf(value, stdout, JSON_FLAGS | JSON_ENCODE_ANY);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i ? ",\n  " : "[\n  ", stdout);
        json_dumpf(json_array_get(value, i), stdout, JSON_FLAGS);
    }
    fputs("\n ]", stdout);
}

/* Consumes it. */
static void print_report(json_t *report) {
    const char *before = "{";
    const char *key;
    json_t *value;
    json_object_foreach (report, key, value) {
        printf("%s\n \"%s\": ", before, key);
        print_member(value);
        before = ",";
    }
    puts("\n}");
    json_decref(report);
}

static bool read_method(const char *name, concept_method *out, error *err) {
    static const char *const methods[] = {
        [METHOD_PAPER] = "paper", [METHOD_TOLERANT] = "tolerant", NULL};
    unsigned chosen = METHOD_PAPER;
    bool read =
        !name || node_choice(&(node){.text = name, .file = "--method"}, methods, &chosen, err);
    *out = (concept_method)chosen;
    return read;
}

static bool read_settings(const arguments *given, concept_settings *settings, error *err) {
    return argument_number(given, "phi-scope", -1, 1, &settings->scope_phi, err) &&
           argument_number(given, "phi-base", -1, 1, &settings->base_phi, err) &&
           argument_number(given, "phi-context", -1, 1, &settings->context_phi, err) &&
           argument_number(given, "alpha", 1e-100, 1, &settings->alpha, err) &&
           argument_count(given, "min-count", 1, UINT32_MAX, &settings->least_count, err);
}

static exit_status run(const arguments *given, error *err) {
    const char *path = given->operands.items[0];
    concept_settings settings = concept_default_settings();
    experience lived = {0};
    concept_report report = {0};
    bool read = read_method(argument(given, "method"), &lived.method, err) &&
                read_settings(given, &settings, err) && trace_read(path, &lived, err);
    bool found = read && concepts_find(&lived, &settings, &report, err);
    if (found)
        print_report(concept_report_to_json(&report, &settings, &lived));
    else if (read)
        error_prefix(err, "%s: ", path);
    concept_report_free(&report);
    experience_free(&lived);
    return found ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    {"method", "NAME", "How to learn: paper (the default) or tolerant."},
    {"phi-scope", "X", "The least phi for a scope (0.1)."},
    {"phi-base", "X", "The least phi for a base fluent (0.3)."},
    {"phi-context", "X", "The least phi for a context (0.15)."},
    {"min-count", "N", "How often two things must have come together (5)."},
    {"alpha", "X", "The level of significance, over all the tests of one kind (0.01)."},
    {0},
};

const command concepts_command = {
    .name = "concepts",
    .operands = "TRACE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find the regularities in a trace of sensations, and print them as JSON.",
    .example = "wits concepts trace.jsonl",
    .options = options,
    .run = run,
};
