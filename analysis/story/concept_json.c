#include "analysis/story/concept_json.h"

#include <math.h>

#include "common/base/output.h"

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

static json_t *add_list(json_t *object, const char *key) {
    json_t *list = json_array();
    json_object_set_new(object, key, list);
    return list;
}

static void add_id_lists(json_t *object, const char *key, const id_lists *lists) {
    json_t *list = add_list(object, key);
    vec_each (ids, lists) {
        json_t *item = json_array();
        vec_each (id, ids)
            json_array_append_new(item, json_integer(*id));
        json_array_append_new(list, item);
    }
}

static void add_tested_structures(json_t *object, const concept_report *report,
                                  concept_method method) {
    json_t *list = add_list(object, "scopes");
    vec_each (each, &report->scopes)
        json_array_append_new(
            list,
            with_table(json_pack("{s[ss]}", "streams", each->first, each->second), each->changes));
    list = add_list(object, "base_fluents");
    vec_each (each, &report->base_fluents) {
        json_t *members = sensations_to_json(report, (uint32_t[]){each->first, each->second}, 2);
        json_t *item = json_pack("{si so so so}", "id", (int)json_array_size(list), "sensations",
                                 members, "start", with_table(json_object(), each->start), "stop",
                                 with_table(json_object(), each->stop));
        if (method == METHOD_TOLERANT)
            json_object_update_new(
                item, json_pack("{si si}", "lag", each->lag, "lingers", each->lingers));
        json_array_append_new(list, item);
    }
    list = add_list(object, "contexts");
    vec_each (each, &report->contexts)
        json_array_append_new(list, with_table(json_pack("{sisi}", "cause", (int)each->cause,
                                                         "effect", (int)each->effect),
                                               each->table));
}

json_t *concept_report_to_json(const concept_report *report, const concept_settings *settings,
                               const experience *lived) {
    json_t *object = json_pack(
        "{sI s{so so so sI so si}}", "steps", (json_int_t)lived->steps_lived, "params", "phi_scope",
        json_plain_number(settings->scope_phi), "phi_base", json_plain_number(settings->base_phi),
        "phi_context", json_plain_number(settings->context_phi), "min_count",
        (json_int_t)settings->least_count, "alpha", json_plain_number(settings->alpha),
        "max_chain_links", MAX_CHAIN_LINKS);
    add_tested_structures(object, report, lived->method);
    add_id_lists(object, "role_groups", &report->role_groups);
    json_t *list = add_list(object, "fluents");
    vec_each (members, &report->fluents)
        json_array_append_new(
            list, json_pack("{si so}", "id", (int)json_array_size(list), "sensations",
                            sensations_to_json(report, members->items, members->count)));
    list = add_list(object, "links");
    for (size_t from = 0; from < report->successors.count; from++) {
        vec_each (to, &report->successors.items[from])
            json_array_append_new(list, json_pack("[ii]", (int)from, (int)*to));
    }
    add_id_lists(object, "chains", &report->chains);
    return object;
}
