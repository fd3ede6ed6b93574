#include "agents/minds/teaching/unifier.h"

uint32_t unifier_add_variables(unifier *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        vec_push(self, TERM_ANY);
    return (uint32_t)self->count - count;
}

term unifier_resolve(const unifier *self, term value) {
    while (term_is_variable(value) && self->items[term_variable_index(value)] != TERM_ANY)
        value = self->items[term_variable_index(value)];
    return value;
}

/* The newer variable points to the older, which keeps chains short as a proof is replayed. */
bool unifier_join(unifier *self, term left, term right) {
    left = unifier_resolve(self, left);
    right = unifier_resolve(self, right);
    if (left == right || !term_is_variable(MAX(left, right)))
        return left == right;
    self->items[term_variable_index(MAX(left, right))] = MIN(left, right);
    return true;
}

literal unifier_apply(const unifier *self, arena *memory, const literal *original,
                      uint32_t offset) {
    literal copy = literal_copy(memory, original);
    for (uint32_t i = 0; i < copy.count; i++)
        copy.args[i] = unifier_resolve(self, term_shifted(copy.args[i], offset));
    return copy;
}

void literal_renumber(literal *self, id_list *seen) {
    for (uint32_t i = 0; i < self->count; i++) {
        if (!term_is_variable(self->args[i]))
            continue;
        uint32_t rank = 0;
        while (rank < seen->count && seen->items[rank] != self->args[i])
            rank++;
        if (rank == seen->count)
            vec_push(seen, self->args[i]);
        self->args[i] = term_variable(rank);
    }
}
