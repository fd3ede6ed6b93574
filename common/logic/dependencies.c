/* Tarjan's strongly connected components, over predicates. MAX_RULES bounds the recursion. */
#include "common/logic/theory.h"

typedef struct {
    dependencies *graph;
    const theory *rules;
    uint32_t *visit_order; /* From 1; 0 until visited. */
    uint32_t visits;
    id_list open;
} component_search;

/* Returns the earliest visit among the open predicates that this one reaches. */
static uint32_t visit(component_search *self, uint32_t predicate) {
    uint32_t earliest = self->visit_order[predicate] = ++self->visits;
    uint32_t first_open = self->open.count;
    vec_push(&self->open, predicate);
    vec_each (index, &self->graph->rules_of[predicate]) {
        const rule *each = &self->rules->rules.items[*index];
        for (uint32_t i = 0; i < each->body_count; i++) {
            uint32_t used = each->body[i].predicate;
            if (!literal_has_predicate(&each->body[i]) || self->graph->component[used] != NONE)
                continue;
            uint32_t reached =
                self->visit_order[used] ? self->visit_order[used] : visit(self, used);
            earliest = MIN(earliest, reached);
        }
    }
    if (earliest == self->visit_order[predicate]) {
        id_list members = {0};
        for (size_t i = first_open; i < self->open.count; i++) {
            self->graph->component[self->open.items[i]] = (uint32_t)self->graph->members.count;
            vec_push(&members, self->open.items[i]);
        }
        self->open.count = first_open;
        vec_push(&self->graph->members, members);
    }
    return earliest;
}

void dependencies_init(dependencies *self, const theory *rules, const symbols *words) {
    size_t count = names_count(&words->predicates);
    *self = (dependencies){.predicate_count = count,
                           .rules_of = memory_new(count, sizeof *self->rules_of),
                           .component = memory_new(count, sizeof *self->component)};
    memset(self->component, 0xff, count * sizeof *self->component);
    for (uint32_t i = 0; i < rules->rules.count; i++) {
        id_list *siblings = &self->rules_of[rules->rules.items[i].head.predicate];
        vec_push(siblings, i);
    }
    component_search search = {self, rules, .visit_order = memory_new(count, sizeof(uint32_t))};
    vec_each (each, &rules->rules)
        if (!search.visit_order[each->head.predicate])
            visit(&search, each->head.predicate);
    self->is_recursive = memory_new(count, sizeof *self->is_recursive);
    vec_each (each, &rules->rules) {
        for (uint32_t i = 0; i < each->body_count; i++)
            self->is_recursive[each->head.predicate] |=
                dependencies_is_recursive(self, each, &each->body[i]);
    }
    free(search.visit_order);
    vec_free(&search.open);
}

const id_list *dependencies_rules_of(const dependencies *self, uint32_t predicate) {
    static const id_list no_rules;
    return predicate < self->predicate_count ? &self->rules_of[predicate] : &no_rules;
}

bool dependencies_is_recursive(const dependencies *self, const rule *owner,
                               const literal *condition) {
    return literal_has_predicate(condition) &&
           self->component[condition->predicate] == self->component[owner->head.predicate];
}

void dependencies_mark_rules(const dependencies *self, const theory *rules, uint32_t predicate,
                             bool *marked) {
    const id_list *own = dependencies_rules_of(self, predicate);
    if (own->count == 0 || marked[own->items[0]])
        return;
    vec_each (index, own)
        marked[*index] = true;
    vec_each (index, own) {
        const rule *each = &rules->rules.items[*index];
        for (uint32_t i = 0; i < each->body_count; i++)
            dependencies_mark_rules(self, rules, each->body[i].predicate, marked);
    }
}

void dependencies_free(dependencies *self) {
    for (size_t i = 0; i < self->predicate_count; i++)
        vec_free(&self->rules_of[i]);
    vec_each (members, &self->members)
        vec_free(members);
    vec_free(&self->members);
    free(self->rules_of);
    free(self->component);
    free(self->is_recursive);
}
