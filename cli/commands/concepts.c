#include <math.h>

#include "agents/minds/concepts/concepts.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/trace.h"
#include "common/tree/read.h"

enum { JSON_FLAGS = JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15) };

/* One item a line, so that two reports can be compared with diff. */
typedef struct {
    size_t items;
} list_printer;

static list_printer begin_list(const char *key) {
    printf(",\n \"%s\": [", key);
    return (list_printer){0};
}

static void print_item(list_printer *list, json_t *item) {
    fputs(list->items++ ? ",\n  " : "\n  ", stdout);
    json_dumpf(item, stdout, JSON_FLAGS);
    json_decref(item);
}

static void end_list(const list_printer *list) {
    fputs(list->items ? "\n ]" : "]", stdout);
}

static double rounded(double value) {
    return round(value * 1e6) / 1e6;
}

/* Adds the table and its statistics to the object, and returns that. */
static json_t *with_table(json_t *object, contingency table) {
    json_object_update_new(object, json_pack("{s[IIII] sf sf sf}", "table", (json_int_t)table.both,
                                             (json_int_t)table.only_x, (json_int_t)table.only_y,
                                             (json_int_t)table.neither, "phi",
                                             rounded(contingency_phi(table)), "chi2",
                                             rounded(contingency_chi_squared(table)), "g",
                                             rounded(contingency_g(table))));
    return object;
}

static json_t *sensations_to_json(const concept_report *report, const uint32_t *positions,
                                  size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const named_sensation *each = &report->sensations.items[positions[i]];
        json_array_append_new(list, json_pack("[ss]", each->stream, each->token));
    }
    return list;
}

static void print_id_lists(const char *key, const id_lists *lists) {
    list_printer list = begin_list(key);
    vec_each (ids, lists) {
        json_t *item = json_array();
        vec_each (id, ids)
            json_array_append_new(item, json_integer(*id));
        print_item(&list, item);
    }
    end_list(&list);
}

static void print_tested_structures(const concept_report *report, concept_method method) {
    list_printer list = begin_list("scopes");
    vec_each (each, &report->scopes)
        print_item(&list, with_table(json_pack("{s[ss]}", "streams", each->first, each->second),
                                     each->changes));
    end_list(&list);
    list = begin_list("base_fluents");
    vec_each (each, &report->base_fluents) {
        json_t *members = sensations_to_json(report, (uint32_t[]){each->first, each->second}, 2);
        json_t *item = json_pack("{si so so so}", "id", (int)list.items, "sensations", members,
                                 "start", with_table(json_object(), each->start), "stop",
                                 with_table(json_object(), each->stop));
        if (method == METHOD_TOLERANT)
            json_object_update_new(
                item, json_pack("{si si}", "lag", each->lag, "lingers", each->lingers));
        print_item(&list, item);
    }
    end_list(&list);
    list = begin_list("contexts");
    vec_each (each, &report->contexts)
        print_item(&list, with_table(json_pack("{sisi}", "cause", (int)each->cause, "effect",
                                               (int)each->effect),
                                     each->table));
    end_list(&list);
}

static void print_report(const concept_report *report, const concept_settings *settings,
                         const experience *lived) {
    printf("{\n \"steps\": %zu,\n \"params\": {\"phi_scope\": %.15g, \"phi_base\": %.15g, "
           "\"phi_context\": %.15g, \"min_count\": %zu, "
           "\"alpha\": %.15g, \"max_chain_links\": %d}",
           (size_t)lived->steps_lived, settings->scope_phi, settings->base_phi,
           settings->context_phi, (size_t)settings->least_count, settings->alpha, MAX_CHAIN_LINKS);
    print_tested_structures(report, lived->method);
    print_id_lists("role_groups", &report->role_groups);
    list_printer list = begin_list("fluents");
    vec_each (members, &report->fluents)
        print_item(&list, json_pack("{si so}", "id", (int)list.items, "sensations",
                                    sensations_to_json(report, members->items, members->count)));
    end_list(&list);
    list = begin_list("links");
    for (size_t from = 0; from < report->successors.count; from++) {
        vec_each (to, &report->successors.items[from])
            print_item(&list, json_pack("[ii]", (int)from, (int)*to));
    }
    end_list(&list);
    print_id_lists("chains", &report->chains);
    puts("\n}");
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
        print_report(&report, &settings, &lived);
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
