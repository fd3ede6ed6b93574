/* Laws and `until`. Solutions come in no order that can be relied on, so each match draws its lots
 * from the seed, the tick and the spelling of its own values. */
#include <stdlib.h>

#include "common/logic/grounds.h"
#include "common/logic/print.h"
#include "world/state.h"

/* All must fit in one batch. */
enum { MAX_EVENTS_IN_A_TICK = 3000000 };

/* Sweeping one agent or place costs less than this share of stating a change and following it. */
enum { ROWS_SWEPT_FOR_A_CHANGE = 32 };

typedef struct {
    uint64_t turn; /* The same for matches that `for each` chooses among. */
    uint64_t lot;
    constant *values; /* By variable, as are the entities, which may be NULL. */
    entity *entities;
    const char *grounds;
} law_match;

/* One law's matches on one tick. */
typedef struct {
    world *owner;
    const law_spec *law;
    uint64_t salt;
    VEC(law_match) matches;
} lottery;

static law_query watch(world *self, const rule *query) {
    law_query made = {fact_base_watch(self->law_facts, query)};
    made.swept = sweep_new(self->scenario, self->law_facts, query);
    self->are_laws_plain &= made.swept != NULL;
    return made;
}

void laws_begin(world *self) {
    const scenario_spec *scenario = self->scenario;
    if (scenario->laws.count == 0 && !scenario->until.source && scenario->reward_queries.count == 0)
        return;
    self->law_facts = fact_base_new(scenario, self->common_sense);
    self->are_laws_plain = scenario->reward_queries.count == 0;
    vec_each (law, &scenario->laws)
        vec_push(&self->laws, watch(self, &law->condition));
    vec_each (each, &scenario->reward_queries)
        vec_push(&self->rewards, fact_base_watch(self->law_facts, &each->query));
    if (scenario->until.source)
        self->until = watch(self, &scenario->until.query);
}

void laws_free(world *self) {
    vec_each (each, &self->laws)
        sweep_destroy(each->swept);
    sweep_destroy(self->until.swept);
    fact_base_destroy(self->law_facts);
    vec_free(&self->laws);
    vec_free(&self->rewards);
    self->until = (law_query){0};
    self->law_facts = NULL;
    self->are_laws_plain = false;
}

static void set_swept(world *self, bool is_swept) {
    if (is_swept && !self->is_swept) {
        world_detach(self, self->law_facts);
        fact_base_clear(self->law_facts);
    } else if (self->is_swept && !is_swept) {
        world_attach(self, self->law_facts);
    }
    self->is_swept = is_swept;
}

/* Returns whether that found every solution. If not, the facts are ready to be asked. */
static bool try_sweep(world *self, const law_query *query, sweep_visitor *visit, void *context) {
    set_swept(self, self->is_swept && self->tables[AN_OBJECT].count == 0 &&
                        sweep_run(query->swept, self, visit, context));
    if (!self->is_swept)
        world_state_facts(self);
    return self->is_swept;
}

static uint64_t mixed(uint64_t state, constant known) {
    return known.kind == CONSTANT_ATOM
               ? random_for(state, known.atom).state
               : random_next(&(random_stream){random_next(&(random_stream){state + known.kind}) ^
                                              (uint64_t)known.integer});
}

static int compare_matches(const void *left, const void *right) {
    const law_match *a = left;
    const law_match *b = right;
    return a->turn != b->turn ? COMPARE(a->turn, b->turn) : COMPARE(a->lot, b->lot);
}

static uint32_t variable_in(const literal *head, size_t column) {
    return term_variable_index(head->args[column]);
}

static void keep_match(lottery *self, law_match match, const constant *values,
                       const entity *entities) {
    arena *memory = &self->owner->tick_memory;
    const rule *condition = &self->law->condition;
    match.values = arena_new(memory, condition->variable_count, sizeof *values);
    if (entities)
        match.entities = arena_copy(memory, entities, condition->variable_count * sizeof *entities);
    for (uint32_t column = 0; column < condition->head.count; column++) {
        uint32_t i = variable_in(&condition->head, column);
        match.values[i] = values[i];
        /* An attribute's text lasts only until an effect sets another. */
        if (entities && entities[i].kind == NOWHERE && values[i].kind == CONSTANT_ATOM)
            match.values[i].atom = arena_text(memory, values[i].atom);
    }
    vec_push(&self->matches, match);
}

static bool draw_lots(void *context, const constant *values, const entity *entities) {
    lottery *self = context;
    const law_spec *law = self->law;
    const literal *head = &law->condition.head;
    law_match match = {.lot = self->salt, .grounds = ""};
    for (uint32_t column = 0; column < head->count; column++)
        match.lot = mixed(match.lot, values[variable_in(head, column)]);
    random_stream chance = {law->each_count ? ~self->salt : match.lot};
    for (size_t i = 0; i < law->each_count; i++)
        chance.state = mixed(chance.state, values[variable_in(head, law->each[i])]);
    match.turn = random_next(&chance);
    if (random_fraction(&chance) < law->chance)
        keep_match(self, match, values, entities);
    return true;
}

static void draw_among_solutions(lottery *self, const relation *rows) {
    const rule *condition = &self->law->condition;
    const symbols *words = fact_base_words(self->owner->law_facts);
    constant *values =
        arena_new(&self->owner->tick_memory, condition->variable_count, sizeof *values);
    for (uint32_t index = 0; rows && index < rows->count; index++) {
        const term *row = relation_row(rows, index);
        if (rows->removed > 0 && *row == TERM_REMOVED)
            continue;
        for (uint32_t column = 0; column < rows->arity; column++)
            values[variable_in(&condition->head, column)] = symbols_value(words, row[column]);
        draw_lots(self, values, NULL);
    }
}

static void keep_one_for_each_turn(lottery *self) {
    vec_sort(&self->matches, compare_matches);
    uint32_t kept = 0;
    vec_each (match, &self->matches)
        if (kept == 0 || match->turn != self->matches.items[kept - 1].turn)
            self->matches.items[kept++] = *match;
    self->matches.count = kept;
}

/* Before any match is applied, while the facts are still those that were matched. */
static void find_grounds(world *self, lottery *drawn) {
    const rule *condition = &drawn->law->condition;
    model *truth = fact_base_model(self->law_facts);
    term *bindings = rule_new_bindings(condition);
    vec_each (match, &drawn->matches) {
        for (uint32_t column = 0; column < condition->head.count; column++) {
            uint32_t i = variable_in(&condition->head, column);
            bindings[i] = symbols_add(fact_base_words(self->law_facts), match->values[i]);
        }
        self->draft.count = 0;
        grounds_print(&self->draft, truth, condition, bindings);
        match->grounds = arena_text(&self->tick_memory, buffer_text(&self->draft));
    }
    free(bindings);
}

static occasion occasion_of(world *self, const law_spec *law, const law_match *match) {
    occasion given = {law->effects,
                      match->values,
                      .actor = NONE,
                      .chance = {~match->lot},
                      .cause = WITS__CAUSE__INIT,
                      .entities = match->entities};
    self->draft.count = 0;
    print_match(&self->draft, &self->scenario->words, &law->condition, match->values);
    given.cause.law = wire_text(law->name);
    given.cause.match = arena_text(&self->tick_memory, buffer_text(&self->draft));
    given.cause.grounds = wire_text(match->grounds);
    return given;
}

/* Matches are applied in random order, so without this each would wait for memory. */
ALWAYS_INLINE void prefetch_matches(const world *self, const lottery *drawn, size_t current) {
    if (current + 3 * (size_t)PREFETCH_AHEAD >= drawn->matches.count || !self->is_swept)
        return;
    const law_match *soon = &drawn->matches.items[current + PREFETCH_AHEAD];
    const law_match *later = soon + PREFETCH_AHEAD;
    const law_match *last = later + PREFETCH_AHEAD;
    uint32_t count = drawn->law->condition.variable_count;
    memory_prefetch(last->values, count * (sizeof(constant) + sizeof(entity)));
    for (uint32_t i = 0; i < count; i++) {
        if (later->entities[i].kind == AN_AGENT)
            prefetch_traits(&self->bodies[later->entities[i].index]);
        if (soon->entities[i].kind == AN_AGENT)
            prefetch_attributes(&self->bodies[soon->entities[i].index]);
    }
}

static void apply_matches(world *self, const lottery *drawn) {
    bool has_complained = false;
    for (size_t i = 0; i < drawn->matches.count && !*self->fault.message; i++) {
        prefetch_matches(self, drawn, i);
        occasion given = occasion_of(self, drawn->law, &drawn->matches.items[i]);
        failure obstacle = effects_try(self, &given, true);
        if (!obstacle)
            effects_apply(self, &given);
        /* Other obstacles come and go, but these are faults of the law. */
        if (!has_complained &&
            (obstacle == FAILURE_UNFIT_VALUE || obstacle == FAILURE_NO_SUCH_STATE)) {
            has_complained = true;
            world_add_failure(self, "change", vec_last(&self->steps)->subject, obstacle)->cause =
                arena_copy(&self->tick_memory, &given.cause, sizeof given.cause);
        }
        world_fold_changes(self);
        if (self->batch.n_events > MAX_EVENTS_IN_A_TICK)
            error_set(&self->fault,
                      "it would make more than %d changes in one tick; narrow its condition",
                      MAX_EVENTS_IN_A_TICK);
    }
}

static void apply_law(world *self, const law_spec *law, const law_query *query) {
    uint64_t lot = random_for_purpose(self->scenario->plan->seed, "law", law->name).state;
    lottery drawn = {self, law, random_next(&(random_stream){lot + self->tick})};
    if (!try_sweep(self, query, draw_lots, &drawn)) {
        drawn.matches.count = 0;
        if (fact_base_update(self->law_facts, query->standing, &self->fault))
            draw_among_solutions(&drawn, facts_relation(&query->standing->solutions, 0));
    }
    keep_one_for_each_turn(&drawn);
    if (drawn.matches.count > MAX_EVENTS_IN_A_TICK)
        error_set(&self->fault, "it has more than %d matches in one tick; narrow its condition",
                  MAX_EVENTS_IN_A_TICK);
    else if (!query->swept && self->scenario->rules.rules.count > 0)
        find_grounds(self, &drawn);
    apply_matches(self, &drawn);
    vec_free(&drawn.matches);
}

/* At tick 0 they are only matched, so that the first look at a large world is part of starting. */
void laws_apply(world *self) {
    size_t rows = (size_t)self->tables[A_PLACE].count + self->tables[AN_AGENT].count;
    set_swept(self, self->are_laws_plain && self->tables[AN_OBJECT].count == 0 &&
                        !fact_base_has_events(self->law_facts) &&
                        self->stirrings > rows / ROWS_SWEPT_FOR_A_CHANGE);
    self->stirrings = 0;
    for (size_t i = 0; i < self->laws.count && !*self->fault.message; i++) {
        const law_spec *law = &self->scenario->laws.items[i];
        if (self->tick % law->every != 0 || law->chance == 0)
            continue;
        if (self->tick > 0) {
            apply_law(self, law, &self->laws.items[i]);
        } else if (!self->is_swept) {
            world_state_facts(self);
            fact_base_update(self->law_facts, self->laws.items[i].standing, &(error){{0}});
        }
        if (*self->fault.message)
            error_prefix(&self->fault, "the law \"%s\" runs away: ", law->name);
    }
}

static bool note_solution(void *has_one, const constant *values, const entity *entities) {
    (void)values, (void)entities;
    *(bool *)has_one = true;
    return false;
}

bool laws_end_the_run(world *self) {
    bool has_solution = false;
    if (!self->until.standing || self->tick == 0 || *self->fault.message ||
        try_sweep(self, &self->until, note_solution, &has_solution))
        return has_solution;
    if (!fact_base_update(self->law_facts, self->until.standing, &self->fault))
        error_prefix(&self->fault, "`until` cannot be judged: ");
    return self->until.standing->solutions.count > 0;
}
