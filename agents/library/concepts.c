/* Concepts from sensations. */
#include "agents/minds/concepts/concepts.h"

#include "sensations.h"

struct wits_concepts {
    experience lived;
    names met;
};

wits_concepts *wits_concepts_new(wits_method method, wits_error *err) {
    static const error unknown = {"the method must be WITS_METHOD_TOLERANT or WITS_METHOD_PAPER"};
    if (!conclude(method == WITS_METHOD_TOLERANT || method == WITS_METHOD_PAPER, &unknown, err))
        return NULL;
    wits_concepts *self = memory_new(1, sizeof *self);
    self->lived.method = method == WITS_METHOD_PAPER ? METHOD_PAPER : METHOD_TOLERANT;
    return self;
}

void wits_concepts_free(wits_concepts *self) {
    if (!self)
        return;
    experience_free(&self->lived);
    names_free(&self->met);
    free(self);
}

bool wits_concepts_add_step(wits_concepts *self, wits_sensations sensed, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the concepts", &cause) &&
                      admit_sensations(&self->met, sensed, (wits_sensations){0}, &cause),
                  &cause, err))
        return false;
    id_list ids = {0};
    vec_each (each, &sensed)
        vec_push(&ids, experience_sensation(&self->lived, each->stream, each->token));
    experience_add_step(&self->lived, ids.items, ids.count);
    vec_free(&ids);
    return true;
}

static wits_fluent describe_fluent(arena *memory, const concept_report *report, size_t index) {
    const id_list *members = &report->fluents.items[index];
    const id_list *links = &report->successors.items[index];
    wits_sensation *sensations = arena_new(memory, members->count, sizeof *sensations);
    uint32_t *leads_to = arena_new(memory, links->count, sizeof *leads_to);
    for (size_t i = 0; i < members->count; i++) {
        const named_sensation *named = &report->sensations.items[members->items[i]];
        sensations[i] =
            (wits_sensation){arena_text(memory, named->stream), arena_text(memory, named->token)};
    }
    for (size_t i = 0; i < links->count; i++)
        leads_to[i] = links->items[i];
    return (wits_fluent){{sensations, members->count}, leads_to, links->count};
}

wits_fluents *wits_concepts_fluents(const wits_concepts *self, wits_error *err) {
    error cause;
    concept_settings settings = concept_default_settings();
    concept_report report = {0};
    wits_fluents *result = NULL;
    if (conclude(check_given(self, "the concepts", &cause) &&
                     concepts_find_links(&self->lived, &settings, &report, &cause),
                 &cause, err)) {
        result = result_new(sizeof *result);
        arena *memory = result_memory(result);
        wits_fluent *fluents = arena_new(memory, report.fluents.count, sizeof *fluents);
        for (size_t i = 0; i < report.fluents.count; i++)
            fluents[i] = describe_fluent(memory, &report, i);
        *result = (wits_fluents){fluents, report.fluents.count};
    }
    concept_report_free(&report);
    return result;
}
