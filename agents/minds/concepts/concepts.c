/* The order of a report's stages, and what they share. */
#include "agents/minds/concepts/structures.h"

concept_settings concept_default_settings(void) {
    return (concept_settings){
        .scope_phi = 0.10, .base_phi = 0.30, .context_phi = 0.15, .least_count = 5, .alpha = 0.01};
}

id_lists id_lists_new(size_t count) {
    return (id_lists){memory_new(count, sizeof(id_list)), (uint32_t)count, (uint32_t)count};
}

void id_lists_free(id_lists *self) {
    vec_each (list, self)
        vec_free(list);
    vec_free(self);
}

static int compare_sensations(const void *left, const void *right) {
    const named_sensation *a = left;
    const named_sensation *b = right;
    int order = strcmp(a->stream, b->stream);
    return order ? order : strcmp(a->token, b->token);
}

double pairs_among(size_t count) {
    return (double)count * ((double)count - 1) / 2;
}

bool share_a_sensation(const base_fluent *a, const base_fluent *b) {
    return a->first == b->first || a->first == b->second || a->second == b->first ||
           a->second == b->second;
}

bool concepts_add_fluent(concept_report *out, base_fluent pair, error *err) {
    vec_push(&out->base_fluents, pair);
    return out->base_fluents.count <= MAX_BASE_FLUENTS ||
           fail(err, "there are more than %d base fluents; " OMIT_REPEATS, MAX_BASE_FLUENTS);
}

bool concepts_add_context(concept_report *out, context link, error *err) {
    vec_push(&out->contexts, link);
    return out->contexts.count <= MAX_CONTEXTS ||
           fail(err, "there are more than %d contexts; " OMIT_REPEATS, MAX_CONTEXTS);
}

bool concepts_find_links(const experience *lived, const concept_settings *settings,
                         concept_report *out, error *err) {
    for (uint32_t id = 0; id < lived->sensations.count; id++) {
        const sensation_record *each = &lived->sensations.items[id];
        vec_push(&out->sensations, (named_sensation){names_text(&lived->stream_names, each->stream),
                                                     each->token, id});
    }
    vec_sort(&out->sensations, compare_sensations);
    if (!(lived->method == METHOD_PAPER ? find_by_paper : find_by_tolerant)(lived, settings, out,
                                                                            err))
        return false;
    return find_fluents(out, err) && find_links(out, err);
}

bool concepts_find(const experience *lived, const concept_settings *settings, concept_report *out,
                   error *err) {
    if (!concepts_find_links(lived, settings, out, err))
        return false;
    find_role_groups(out);
    return find_chains(out, err);
}

void concept_report_free(concept_report *self) {
    vec_free(&self->sensations);
    vec_free(&self->scopes);
    vec_free(&self->base_fluents);
    vec_free(&self->contexts);
    id_lists_free(&self->role_groups);
    id_lists_free(&self->fluents);
    id_lists_free(&self->successors);
    id_lists_free(&self->chains);
}
