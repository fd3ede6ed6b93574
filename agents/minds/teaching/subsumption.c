/* Theta-subsumption. It is NP-complete, so the search has a budget. */
#include "agents/minds/teaching/generalise.h"

enum { STEP_BUDGET = 20000000 };

typedef struct {
    const rule *general, *special;
    term *mapping; /* From the general rule's variables to the special rule's terms. */
    id_list trail;
    uint64_t steps;
} embedding;

static void undo_to(embedding *self, size_t mark) {
    while (self->trail.count > mark)
        self->mapping[self->trail.items[--self->trail.count]] = TERM_ANY;
}

static bool map_literal(embedding *self, const literal *from, const literal *to) {
    if (from->kind != to->kind || from->predicate != to->predicate || from->count != to->count)
        return false;
    for (uint32_t i = 0; i < from->count; i++) {
        term target = to->args[i];
        bool is_open = term_is_variable(from->args[i]) &&
                       term_resolve(from->args[i], self->mapping) == TERM_ANY;
        if (is_open && target < TERM_FIRST_OPERATOR) {
            vec_push(&self->trail, term_variable_index(from->args[i]));
            self->mapping[*vec_last(&self->trail)] = target;
        } else if (is_open || term_resolve(from->args[i], self->mapping) != target) {
            return false;
        }
    }
    return true;
}

static bool map_body(embedding *self, uint32_t index) {
    if (index == self->general->body_count)
        return true;
    size_t mark = self->trail.count;
    for (uint32_t i = 0; i < self->special->body_count && ++self->steps <= STEP_BUDGET; i++) {
        bool maps = map_literal(self, &self->general->body[index], &self->special->body[i]);
        if (maps && map_body(self, index + 1))
            return true;
        if (maps && self->trail.count == mark)
            return false; /* It bound nothing, so no other choice can help. */
        undo_to(self, mark);
    }
    return false;
}

bool rule_subsumes(const rule *general, const rule *special, bool *subsumes, error *err) {
    embedding self = {general, special, .mapping = rule_new_bindings(general)};
    *subsumes = rule_equal(general, special) ||
                (map_literal(&self, &general->head, &special->head) && map_body(&self, 0));
    free(self.mapping);
    vec_free(&self.trail);
    return self.steps <= STEP_BUDGET || fail(err,
                                             "comparing two rules ran past its budget of %d steps; "
                                             "declare a predicate in them operational",
                                             STEP_BUDGET);
}
