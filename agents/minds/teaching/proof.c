/* Works back from the goal to every way of deriving it, which is a graph and may have cycles. The
 * cheapest way to each sub-goal then follows as in Knuth's generalisation of Dijkstra's algorithm.
 */
#include "agents/minds/teaching/proof.h"

#include "common/base/heap.h"

/* What a way costs of the model's budget, beyond the match that found it: this bounds memory. */
enum { STEPS_PER_WAY = 50 };

/* One rule, with values for its variables, that derives a sub-goal. */
typedef struct {
    uint32_t goal, rule;
    const term *bindings;
    const uint32_t *parts; /* By condition: the sub-goal that it is, or NONE for a leaf. */
    uint32_t unsolved;
    int64_t cost;
} way;

typedef struct {
    literal fact;
    id_list ways, used_by;
    int64_t cost; /* 0 until it is known. */
    uint32_t best;
} subgoal;

typedef struct {
    model *truth;
    const theory *rules;
    names goal_keys, way_keys;
    VEC(subgoal) goals;
    VEC(way) ways;
    uint32_t goal, rule; /* Being expanded. */
    arena memory;
} prover;

static const rule *rule_of(const prover *self, const way *derivation) {
    return &self->rules->rules.items[derivation->rule];
}

static uint32_t add_goal(prover *self, const literal *fact) {
    term key[MAX_ARITY + 1] = {fact->predicate};
    memcpy(key + 1, fact->args, fact->count * sizeof *key);
    uint32_t index = names_add_bytes(&self->goal_keys, key, (fact->count + 1) * sizeof *key);
    if (index == self->goals.count)
        vec_push(&self->goals, (subgoal){literal_copy(&self->memory, fact), .best = NONE});
    return index;
}

static uint32_t part_for(prover *self, const literal *condition, const term *bindings) {
    if (condition->kind != LITERAL_POSITIVE ||
        dependencies_rules_of(model_dependencies(self->truth), condition->predicate)->count == 0 ||
        id_list_has(&self->rules->operational, condition->predicate))
        return NONE;
    term args[MAX_ARITY];
    literal fact = *condition;
    fact.args = args;
    for (uint32_t i = 0; i < fact.count; i++)
        args[i] = term_resolve(condition->args[i], bindings);
    return facts_has(model_options_of(self->truth)->stated, fact.predicate, args)
               ? NONE
               : add_goal(self, &fact);
}

/* Ways that differ in their leaves alone teach the same, so the first stands for all. */
static bool add_way(void *context, const term *bindings) {
    prover *self = context;
    const rule *used = &self->rules->rules.items[self->rule];
    uint32_t key[MAX_BODY_LITERALS + 2];
    key[0] = self->goal;
    key[1] = self->rule;
    for (uint32_t i = 0; i < used->body_count; i++)
        key[2 + i] = part_for(self, &used->body[i], bindings);
    uint32_t index = names_add_bytes(&self->way_keys, key, (used->body_count + 2) * sizeof *key);
    if (index < self->ways.count)
        return model_spend(self->truth, used->body_count);
    way found = {self->goal,
                 self->rule,
                 arena_copy(&self->memory, bindings, used->variable_count * sizeof *bindings),
                 arena_copy(&self->memory, key + 2, used->body_count * sizeof *key),
                 0,
                 1};
    for (uint32_t i = 0; i < used->body_count; i++) {
        if (found.parts[i] == NONE)
            continue;
        vec_push(&self->goals.items[found.parts[i]].used_by, index);
        found.unsolved++;
    }
    vec_push(&self->goals.items[self->goal].ways, index);
    vec_push(&self->ways, found);
    return model_spend(self->truth,
                       STEPS_PER_WAY + 4 * (uint64_t)(used->body_count + used->variable_count));
}

static void list_ways(prover *self) {
    for (self->goal = 0; self->goal < self->goals.count && model_spend(self->truth, 1);
         self->goal++) {
        literal fact = self->goals.items[self->goal].fact;
        vec_each (index, dependencies_rules_of(model_dependencies(self->truth), fact.predicate)) {
            const rule *each = &self->rules->rules.items[*index];
            term *bindings = rule_new_bindings(each);
            self->rule = *index;
            /* Being told that this is one explains nothing. */
            if (each->body_count > 0 && model_spend(self->truth, 1) &&
                rule_bind_head(each, fact.args, bindings))
                model_match(self->truth, each->body, each->body_count, bindings, add_way, self);
            free(bindings);
        }
    }
}

static void find_costs(prover *self) {
    heap ready = {0};
    vec_each (each, &self->ways)
        if (each->unsolved == 0)
            heap_push(&ready, each->cost, each->goal);
    while (ready.count > 0) {
        heap_entry cheapest = heap_pop(&ready);
        subgoal *solved = &self->goals.items[cheapest.id];
        if (solved->cost > 0 || cheapest.key > MAX_PROOF_STEPS)
            continue;
        solved->cost = cheapest.key;
        vec_each (index, &solved->used_by) {
            way *waiting = &self->ways.items[*index];
            waiting->cost += solved->cost;
            if (--waiting->unsolved == 0)
                heap_push(&ready, waiting->cost, waiting->goal);
        }
    }
    vec_free(&ready);
}

static const way *best_way(prover *self, uint32_t goal);

/* Compares two pre-order lists of rule numbers, in which a leaf is 0, without writing them out. */
static int compare_ways(prover *self, const way *left, const way *right) {
    int order = COMPARE(left->rule, right->rule);
    for (uint32_t i = 0;
         order == 0 && i < rule_of(self, left)->body_count && model_spend(self->truth, 1); i++) {
        if (left->parts[i] == right->parts[i])
            continue;
        if (left->parts[i] == NONE || right->parts[i] == NONE)
            return left->parts[i] == NONE ? -1 : 1;
        order = compare_ways(self, best_way(self, left->parts[i]), best_way(self, right->parts[i]));
    }
    return order;
}

static const way *best_way(prover *self, uint32_t goal) {
    subgoal *wanted = &self->goals.items[goal];
    if (wanted->best != NONE)
        return &self->ways.items[wanted->best];
    uint32_t best = NONE;
    vec_each (index, &wanted->ways) {
        const way *each = &self->ways.items[*index];
        if (each->unsolved == 0 && each->cost == wanted->cost &&
            (best == NONE || compare_ways(self, each, &self->ways.items[best]) < 0))
            best = *index;
    }
    wanted->best = best;
    return &self->ways.items[best];
}

static void write_steps(prover *self, uint32_t goal, uint32_t depth, proof *out) {
    const way *chosen = best_way(self, goal);
    const rule *used = rule_of(self, chosen);
    vec_push(&out->steps, (proof_step){literal_copy(&out->memory, &self->goals.items[goal].fact),
                                       chosen->rule, depth});
    for (uint32_t i = 0; i < used->body_count && out->steps.count <= MAX_PROOF_STEPS; i++) {
        if (chosen->parts[i] != NONE)
            write_steps(self, chosen->parts[i], depth + 1, out);
        else
            vec_push(&out->steps, (proof_step){literal_with_values(&out->memory, &used->body[i],
                                                                   chosen->bindings),
                                               NONE, depth + 1});
    }
}

bool proof_find(model *truth, const literal *goal, proof *out, error *err) {
    prover self = {truth, .rules = model_options_of(truth)->rules};
    add_goal(&self, goal);
    list_ways(&self);
    find_costs(&self);
    bool is_true = self.ways.count > 0;
    if (is_true && self.goals.items[0].cost > 0)
        write_steps(&self, 0, 0, out);
    vec_each (each, &self.goals) {
        vec_free(&each->ways);
        vec_free(&each->used_by);
    }
    vec_free(&self.goals);
    vec_free(&self.ways);
    names_free(&self.goal_keys);
    names_free(&self.way_keys);
    arena_free(&self.memory);
    if (!model_is_sound(truth, err))
        return false;
    if (!is_true || (out->steps.count > 0 && out->steps.count <= MAX_PROOF_STEPS))
        return true;
    return fail(err,
                "the shortest proof has more than %d steps; declare a predicate in it operational",
                MAX_PROOF_STEPS);
}

void proof_free(proof *self) {
    vec_free(&self->steps);
    arena_free(&self->memory);
}
