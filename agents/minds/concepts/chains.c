/* Links between fluents, and the paths along them. */
#include "agents/minds/concepts/structures.h"

/* By base fluent: the fluents that hold both of its sensations. */
static id_lists list_homes(const concept_report *report) {
    id_lists holding = id_lists_new(report->sensations.count);
    for (uint32_t fluent = 0; fluent < report->fluents.count; fluent++) {
        vec_each (member, &report->fluents.items[fluent])
            vec_push(&holding.items[*member], fluent);
    }
    id_lists homes = id_lists_new(report->base_fluents.count);
    for (size_t index = 0; index < homes.count; index++) {
        const base_fluent *pair = &report->base_fluents.items[index];
        vec_each (fluent, &holding.items[pair->first]) {
            if (id_list_has(&report->fluents.items[*fluent], pair->second))
                vec_push(&homes.items[index], *fluent);
        }
    }
    id_lists_free(&holding);
    return homes;
}

bool find_links(concept_report *out, error *err) {
    size_t count = out->fluents.count;
    id_lists homes = list_homes(out);
    bool *linked = memory_new(count * count, sizeof *linked);
    uint64_t work = 0;
    vec_each (each, &out->contexts) {
        work += (size_t)homes.items[each->cause].count * homes.items[each->effect].count;
        if (work > WORK_BUDGET)
            break;
        vec_each (from, &homes.items[each->cause]) {
            vec_each (to, &homes.items[each->effect])
                linked[*from * count + *to] = *from != *to;
        }
    }
    out->successors = id_lists_new(count);
    size_t links = 0;
    for (size_t pair = 0; pair < count * count && links <= MAX_CHAINS; pair++) {
        if (!linked[pair])
            continue;
        vec_push(&out->successors.items[pair / count], (uint32_t)(pair % count));
        links++;
    }
    free(linked);
    id_lists_free(&homes);
    return (work <= WORK_BUDGET && links <= MAX_CHAINS) ||
           fail(err, "there are more than %d links between fluents; leave out some streams",
                MAX_CHAINS);
}

typedef struct {
    const id_lists *successors;
    id_lists predecessors;
    id_list path;
    id_lists *found;
    uint64_t work;
} path_search;

static bool is_within_limits(const path_search *self) {
    return self->work <= WORK_BUDGET && self->found->count <= MAX_CHAINS;
}

static bool leads_off_path(const path_search *self, const id_list *neighbours) {
    vec_each (fluent, neighbours)
        if (!id_list_has(&self->path, *fluent))
            return true;
    return false;
}

/* Successors are in order, so chains are found in order. */
static void extend(path_search *self, uint32_t fluent) {
    enum { WORK_PER_PATH = 10 };
    self->work += WORK_PER_PATH;
    vec_push(&self->path, fluent);
    const id_list *onward = &self->successors->items[fluent];
    size_t links = self->path.count - 1;
    bool is_maximal = links == MAX_CHAIN_LINKS ||
                      (!leads_off_path(self, onward) &&
                       !leads_off_path(self, &self->predecessors.items[self->path.items[0]]));
    if (links >= 2 && is_maximal)
        vec_push(self->found, id_list_copy(&self->path));
    for (size_t i = 0; links < MAX_CHAIN_LINKS && i < onward->count && is_within_limits(self); i++)
        if (!id_list_has(&self->path, onward->items[i]))
            extend(self, onward->items[i]);
    self->path.count--;
}

bool find_chains(concept_report *out, error *err) {
    path_search self = {&out->successors, id_lists_new(out->fluents.count), .found = &out->chains};
    for (uint32_t from = 0; from < out->successors.count; from++) {
        vec_each (to, &out->successors.items[from])
            vec_push(&self.predecessors.items[*to], from);
    }
    for (uint32_t fluent = 0; fluent < out->fluents.count && is_within_limits(&self); fluent++)
        extend(&self, fluent);
    id_lists_free(&self.predecessors);
    vec_free(&self.path);
    return is_within_limits(&self) ||
           fail(err,
                "the links form too many paths: the limit is %d chains; leave out some streams",
                MAX_CHAINS);
}
