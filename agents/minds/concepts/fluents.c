/* Fluents are the maximal cliques of base fluents, found by Bron and Kerbosch's method with a
 * pivot. There can be exponentially many. */
#include "agents/minds/concepts/structures.h"

typedef struct {
    id_lists neighbours;
    id_list clique;
    id_lists *found;
    uint64_t work;
} clique_search;

static bool is_within_limits(const clique_search *self) {
    return self->work <= WORK_BUDGET && self->found->count <= MAX_FLUENTS;
}

static bool are_neighbours(const clique_search *self, uint32_t first, uint32_t second) {
    const id_list *near = &self->neighbours.items[first];
    return ids_include(near->items, near->count, second);
}

static id_list neighbours_among(clique_search *self, const id_list *set, uint32_t member) {
    enum { WORK_PER_LOOKUP = 5 };
    id_list near = {0};
    vec_each (other, set)
        if (are_neighbours(self, member, *other))
            vec_push(&near, *other);
    self->work += (uint64_t)WORK_PER_LOOKUP * (set->count + 1);
    return near;
}

static uint32_t best_pivot(clique_search *self, const id_list *candidates,
                           const id_list *excluded) {
    uint32_t pivot = NONE;
    size_t most = 0;
    for (size_t i = 0; i < candidates->count + excluded->count; i++) {
        uint32_t member =
            i < candidates->count ? candidates->items[i] : excluded->items[i - candidates->count];
        id_list near = neighbours_among(self, candidates, member);
        if (pivot == NONE || near.count > most) {
            pivot = member;
            most = near.count;
        }
        vec_free(&near);
    }
    return pivot;
}

static void grow(clique_search *self, id_list candidates, id_list excluded);

static void grow_with(clique_search *self, uint32_t member, id_list candidates, id_list excluded) {
    vec_push(&self->clique, member);
    grow(self, candidates, excluded);
    self->clique.count--;
}

/* Frees both sets. */
static void grow(clique_search *self, id_list candidates, id_list excluded) {
    uint32_t pivot = best_pivot(self, &candidates, &excluded);
    if (pivot == NONE) {
        vec_push(self->found, id_list_copy(&self->clique));
        vec_sort(vec_last(self->found), compare_ids);
    }
    for (size_t i = candidates.count; i-- > 0 && is_within_limits(self);) {
        uint32_t member = candidates.items[i];
        if (are_neighbours(self, pivot, member))
            continue;
        grow_with(self, member, neighbours_among(self, &candidates, member),
                  neighbours_among(self, &excluded, member));
        id_list_remove(&candidates, member);
        vec_push(&excluded, member);
    }
    vec_free(&candidates);
    vec_free(&excluded);
}

bool find_fluents(concept_report *out, error *err) {
    clique_search self = {id_lists_new(out->sensations.count), .found = &out->fluents};
    vec_each (pair, &out->base_fluents) {
        vec_push(&self.neighbours.items[pair->first], pair->second);
        vec_push(&self.neighbours.items[pair->second], pair->first);
    }
    /* Each clique is found from its first member, which keeps the sets as small as its neighbours.
     */
    for (uint32_t member = 0; member < self.neighbours.count && is_within_limits(&self); member++) {
        id_list sides[2] = {0};
        vec_each (other, &self.neighbours.items[member])
            vec_push(&sides[*other > member], *other);
        if (self.neighbours.items[member].count > 0)
            grow_with(&self, member, sides[1], sides[0]);
    }
    vec_sort(&out->fluents, compare_id_lists);
    id_lists_free(&self.neighbours);
    vec_free(&self.clique);
    return is_within_limits(&self) || fail(err,
                                           "the base fluents overlap in too many ways: the limit "
                                           "is %d fluents; leave out some streams",
                                           MAX_FLUENTS);
}
