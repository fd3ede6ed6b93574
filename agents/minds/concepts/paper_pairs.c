/* The paper's scopes and base fluents, which need only the experience's counts. */
#include "agents/minds/concepts/structures.h"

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
    const sensation_record *x = &lived->sensations.items[first];
    const sensation_record *y = &lived->sensations.items[second];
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
            if (is_base_fluent(lived, settings, sorted[first].id, sorted[second].id, &found) &&
                !concepts_add_fluent(out, found, err))
                return false;
        }
    }
    return true;
}

bool find_by_paper(const experience *lived, const concept_settings *settings, concept_report *out,
                   error *err) {
    find_scopes(lived, settings, out);
    return find_base_fluents(lived, settings, out, err) &&
           find_paper_contexts(lived, settings, out, err);
}
