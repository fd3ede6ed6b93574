/* Scopes and base fluents, which need only the experience's counts. */
#include "agents/minds/concepts/structures.h"

concept_settings concept_default_settings(void) {
    return (concept_settings){
        .scope_phi = 0.10, .base_phi = 0.30, .context_phi = 0.15, .least_count = 5, .alpha = 0.01};
}

id_lists id_lists_new(size_t count) {
    return (id_lists){memory_new(count, sizeof(id_list)), count, count};
}

void id_lists_free(id_lists *self) {
    vec_each (list, self)
        vec_free(list);
    vec_free(self);
}

id_list id_list_copy(const id_list *self) {
    id_list copy = {0};
    vec_each (id, self)
        vec_push(&copy, *id);
    return copy;
}

int compare_id_lists(const void *left, const void *right) {
    const id_list *a = left;
    const id_list *b = right;
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (a->items[i] != b->items[i])
            return COMPARE(a->items[i], b->items[i]);
    return COMPARE(a->count, b->count);
}

static int compare_sensations(const void *left, const void *right) {
    const named_sensation *a = left;
    const named_sensation *b = right;
    int order = strcmp(a->stream, b->stream);
    return order ? order : strcmp(a->token, b->token);
}

static double pairs_among(size_t count) {
    return (double)count * ((double)count - 1) / 2;
}

static bool is_scope(const experience *lived, const concept_settings *settings, uint32_t first,
                     uint32_t second, contingency *table) {
    *table = contingency_of(pair_count(&lived->streams_changed, first, second),
                            lived->streams.items[first].changes,
                            lived->streams.items[second].changes, lived->steps - 1);
    return contingency_passes(*table,
                              (significance){settings->scope_phi, settings->least_count,
                                             settings->alpha, pairs_among(lived->streams.count)});
}

static void find_scopes(const experience *lived, const concept_settings *settings,
                        concept_report *out) {
    id_list streams = {0};
    vec_each (each, &out->sensations) {
        uint32_t stream = lived->sensations.items[each->id].stream;
        if (streams.count == 0 || *vec_last(&streams) != stream)
            vec_push(&streams, stream);
    }
    for (size_t i = 0; i < streams.count; i++) {
        for (size_t k = i + 1; k < streams.count; k++) {
            scope found = {names_text(&lived->stream_names, streams.items[i]),
                           .second = names_text(&lived->stream_names, streams.items[k])};
            if (is_scope(lived, settings, streams.items[i], streams.items[k], &found.changes))
                vec_push(&out->scopes, found);
        }
    }
    vec_free(&streams);
}

static bool is_base_fluent(const experience *lived, const concept_settings *settings,
                           uint32_t first, uint32_t second, base_fluent *tables) {
    const sensation *x = &lived->sensations.items[first];
    const sensation *y = &lived->sensations.items[second];
    significance needed = {settings->base_phi, settings->least_count, settings->alpha,
                           pairs_among(lived->sensations.count)};
    tables->start = contingency_of(pair_count(&lived->started, first, second), x->starts, y->starts,
                                   lived->steps - 1);
    if (!contingency_passes(tables->start, needed))
        return false;
    tables->stop = contingency_of(pair_count(&lived->stopped, first, second), x->stops, y->stops,
                                  lived->steps - 1);
    return contingency_passes(tables->stop, needed) &&
           (x->stream == y->stream ||
            is_scope(lived, settings, x->stream, y->stream, &(contingency){0}));
}

static bool find_base_fluents(const experience *lived, const concept_settings *settings,
                              concept_report *out, error *err) {
    const named_sensation *sorted = out->sensations.items;
    for (uint32_t first = 0; first < out->sensations.count; first++) {
        for (uint32_t second = first + 1; second < out->sensations.count; second++) {
            base_fluent found = {first, .second = second};
            if (!is_base_fluent(lived, settings, sorted[first].id, sorted[second].id, &found))
                continue;
            if (out->base_fluents.count == MAX_BASE_FLUENTS)
                return fail(err,
                            "there are more than %d base fluents; leave out streams that only "
                            "repeat others",
                            MAX_BASE_FLUENTS);
            vec_push(&out->base_fluents, found);
        }
    }
    return true;
}

bool concepts_find(const experience *lived, const concept_settings *settings, concept_report *out,
                   error *err) {
    for (uint32_t id = 0; id < lived->sensations.count; id++) {
        const sensation *each = &lived->sensations.items[id];
        vec_push(&out->sensations, (named_sensation){names_text(&lived->stream_names, each->stream),
                                                     each->token, id});
    }
    vec_sort(&out->sensations, compare_sensations);
    find_scopes(lived, settings, out);
    if (!find_base_fluents(lived, settings, out, err) || !find_contexts(lived, settings, out, err))
        return false;
    find_role_groups(out);
    return find_fluents(out, err) && find_links(out, err) && find_chains(out, err);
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
