#include "agents/minds/planning/search.h"

/* An action from a state. The start is reached by a move from NONE. */
typedef struct {
    uint32_t from, action;
} search_move;

typedef struct {
    search_move arrival;
    int64_t cost;
} search_node;

typedef struct {
    const state_space *space;
    work_budget *budget;
    uint64_t bytes_before;
    names states;
    VEC(search_node) nodes; /* By state. */
    VEC(search_move) moves; /* The queues hold their numbers, so ties go to the oldest. */
    state_word *state;      /* The one in hand. */
    id_list actions;
} search_tree;

static search_tree tree_new(state_space *space) {
    work_budget *budget = space->task->budget;
    return (search_tree){space, budget, budget->bytes, .state = state_space_new_state(space)};
}

static void tree_free(search_tree *self) {
    names_free(&self->states);
    vec_free(&self->nodes);
    vec_free(&self->moves);
    vec_free(&self->actions);
    self->budget->bytes = self->bytes_before;
}

static void queue_move(search_tree *self, heap *queue, int64_t key, search_move move) {
    heap_push(queue, key, (uint32_t)self->moves.count);
    vec_push(&self->moves, move);
    budget_keep(self->budget, sizeof move + sizeof(heap_entry));
}

/* Makes the queue's first move, and returns the state that it leads to. NONE if that state was
 * known, unless `reopens` and this way to it is cheaper. */
static uint32_t make_move(search_tree *self, heap *queue, bool reopens) {
    const state_space *space = self->space;
    search_node node = {self->moves.items[heap_pop(queue).id]};
    if (node.arrival.from != NONE) {
        memcpy(self->state, names_text(&self->states, node.arrival.from), space->state_bytes);
        state_space_apply(space, node.arrival.action, self->state);
        node.cost = self->nodes.items[node.arrival.from].cost +
                    space->task->operators.items[node.arrival.action].cost;
    }
    uint32_t id = names_add_bytes(&self->states, self->state, space->state_bytes);
    if (id == self->nodes.count) {
        vec_push(&self->nodes, node);
        budget_keep(self->budget,
                    space->state_bytes + sizeof node + sizeof(name_entry) + 4 * sizeof(name_slot));
    } else if (reopens && node.cost < self->nodes.items[id].cost) {
        self->nodes.items[id] = node;
    } else {
        return NONE;
    }
    return id;
}

static bool has_arrived(const search_tree *self, uint32_t id, id_list *plan) {
    if (!state_satisfies(self->state, self->space->task->goal))
        return false;
    const search_node *nodes = self->nodes.items;
    size_t length = 0;
    for (uint32_t at = id; nodes[at].arrival.from != NONE; at = nodes[at].arrival.from)
        length++;
    plan->count = 0;
    vec_extend(plan, length);
    for (uint32_t at = id; length > 0; at = nodes[at].arrival.from)
        plan->items[--length] = nodes[at].arrival.action;
    return true;
}

/* The greedy search's queues take turns. A move is helpful if it is in the relaxed plan, and novel
 * if it has an effect that no move had at so low an estimate. Novel moves lead off plateaus. */
enum { ALL_MOVES, NOVEL_MOVES, HELPFUL_MOVES, QUEUES };

/* Each time the estimate falls, the other queues get this many turns ahead of all moves. */
enum { BOOST = 1000 };

typedef struct {
    search_tree tree;
    ff_heuristic *guide;
    heap queues[QUEUES];
    int64_t turns[QUEUES];
    uint32_t best_estimate;
    uint32_t *best_with_effect; /* By condition. */
    bool *is_goal;              /* By condition. */
} greedy_search;

static heap *next_queue(greedy_search *self) {
    size_t chosen = ALL_MOVES;
    for (size_t i = ALL_MOVES + 1; i < QUEUES; i++)
        if (self->queues[i].count > 0 && self->turns[i] <= self->turns[chosen])
            chosen = i;
    self->turns[chosen]++;
    return &self->queues[chosen];
}

/* Moves go by the estimate before them, and then by how many goals are open after them. */
static void queue_greedily(greedy_search *self, search_move move, uint32_t estimate,
                           int64_t open_goals) {
    search_tree *tree = &self->tree;
    bool is_novel = false;
    vec_each (effect, &tree->space->task->operators.items[move.action].effects) {
        if (state_holds(tree->state, *effect))
            continue;
        open_goals += self->is_goal[negation_of(*effect)] - self->is_goal[*effect];
        is_novel |= estimate < self->best_with_effect[*effect];
        self->best_with_effect[*effect] = MIN(self->best_with_effect[*effect], estimate);
    }
    int64_t key = ((int64_t)estimate << 32) + open_goals;
    queue_move(tree, &self->queues[ALL_MOVES], key, move);
    if (is_novel)
        queue_move(tree, &self->queues[NOVEL_MOVES], key, move);
    if (self->guide->is_in_plan[move.action])
        queue_move(tree, &self->queues[HELPFUL_MOVES], key, move);
}

static void expand_greedily(greedy_search *self, uint32_t id, uint32_t estimate) {
    search_tree *tree = &self->tree;
    if (estimate < self->best_estimate) {
        self->best_estimate = estimate;
        self->turns[ALL_MOVES] += BOOST;
    }
    int64_t open_goals = 0;
    vec_each (goal, &tree->space->task->goal)
        open_goals += !state_holds(tree->state, *goal);
    state_space_list_actions(tree->space, tree->state, &tree->actions);
    vec_each (action, &tree->actions)
        queue_greedily(self, (search_move){id, *action}, estimate, open_goals);
}

static plan_status run_greedily(greedy_search *self, id_list *plan) {
    search_tree *tree = &self->tree;
    queue_move(tree, &self->queues[ALL_MOVES], 0, (search_move){NONE, NONE});
    while (self->queues[ALL_MOVES].count > 0) {
        if (budget_is_spent(tree->budget))
            return PLAN_TOO_COSTLY;
        uint32_t id = make_move(tree, next_queue(self), false);
        if (id == NONE)
            continue;
        if (has_arrived(tree, id, plan))
            return PLAN_FOUND;
        uint32_t estimate = ff_estimate(self->guide, tree->state);
        if (estimate != NONE)
            expand_greedily(self, id, estimate);
    }
    return self->best_estimate == NONE ? PLAN_OUT_OF_REACH : PLAN_NONE;
}

plan_status search_greedily(state_space *space, ff_heuristic *guide, id_list *plan) {
    size_t count = fact_is_true(space->task->fact_count);
    greedy_search self = {tree_new(space), guide, .best_estimate = NONE,
                          .best_with_effect = memory_new(count, sizeof(uint32_t)),
                          .is_goal = memory_new(count, sizeof(bool))};
    memset(self.best_with_effect, 0xff, count * sizeof(uint32_t));
    vec_each (goal, &space->task->goal)
        self.is_goal[*goal] = true;
    plan_status status = run_greedily(&self, plan);
    for (size_t i = 0; i < QUEUES; i++)
        vec_free(&self.queues[i]);
    free(self.best_with_effect);
    free(self.is_goal);
    tree_free(&self.tree);
    return status;
}

/* Among equal totals, the move that seems nearest to the goal goes first. */
static int64_t weighted_key(int64_t cost, int64_t rest, int64_t weight) {
    enum { TIES = 1 << 10 };
    return MIN(cost * FULL_WEIGHT + rest * weight, INT64_MAX / TIES) * TIES + MIN(rest, TIES - 1);
}

plan_status search_below(state_space *space, landmark_cut *guide, int64_t bound, int64_t weight,
                         id_list *plan) {
    search_tree tree = tree_new(space);
    heap queue = {0};
    plan_status status = PLAN_NONE;
    if (bound > 0)
        queue_move(&tree, &queue, 0, (search_move){NONE, NONE});
    while (queue.count > 0) {
        if (budget_is_spent(tree.budget)) {
            status = PLAN_TOO_COSTLY;
            break;
        }
        uint32_t id = make_move(&tree, &queue, true);
        if (id == NONE)
            continue;
        if (has_arrived(&tree, id, plan)) {
            status = PLAN_FOUND;
            break;
        }
        int64_t cost = tree.nodes.items[id].cost;
        int64_t estimate = landmark_cut_estimate(guide, tree.state, bound - cost);
        if (estimate >= bound - cost)
            continue;
        state_space_list_actions(space, tree.state, &tree.actions);
        vec_each (action, &tree.actions) {
            int64_t least = cost + estimate + guide->operators[*action].uncharged;
            int64_t after = cost + space->task->operators.items[*action].cost;
            if (least < bound)
                queue_move(&tree, &queue, weighted_key(after, least - after, weight),
                           (search_move){id, *action});
        }
    }
    vec_free(&queue);
    tree_free(&tree);
    return status;
}
