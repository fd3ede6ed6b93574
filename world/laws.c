/* Laws and `until`. Solutions come in no order that can be relied on, so each match draws its lots
 * from the seed, the tick and the spelling of its own values. */
#include <stdlib.h>

#include "common/logic/grounds.h"
#include "common/logic/print.h"
#include "world/state.h"

/* All must fit in one batch. */
enum { MAX_EVENTS_IN_A_TICK = 3000000 };

typedef struct {
    uint64_t turn; /* The same for matches that `for each` chooses among. */
    uint64_t lot;
    const term *row;
    char *text, *grounds;
} law_match;

typedef VEC(law_match) match_list;

void laws_begin(world *self) {
    const scenario_spec *scenario = self->scenario;
    if (scenario->laws.count == 0 && !scenario->until.source && scenario->reward_queries.count == 0)
        return;
    self->law_facts = fact_base_new(scenario, self->common_sense);
    vec_each (law, &scenario->laws)
        vec_push(&self->laws, fact_base_watch(self->law_facts, &law->condition));
    vec_each (each, &scenario->reward_queries)
        vec_push(&self->rewards, fact_base_watch(self->law_facts, &each->query));
    if (scenario->until.source)
        self->until = fact_base_watch(self->law_facts, &scenario->until.query);
}

static uint64_t mixed(uint64_t state, const symbols *words, term value) {
    constant known = symbols_value(words, value);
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

static void draw_matches(world *self, const law_spec *law, const relation *rows, match_list *out) {
    const symbols *words = fact_base_words(self->law_facts);
    uint64_t salt = random_next(&(random_stream){
        random_for_purpose(self->scenario->plan->seed, "law", law->name).state + self->tick});
    for (uint32_t index = 0; rows && index < rows->count; index++) {
        law_match match = {.lot = salt, .row = relation_row(rows, index)};
        if (rows->removed > 0 && *match.row == TERM_REMOVED)
            continue;
        for (uint32_t column = 0; column < rows->arity; column++)
            match.lot = mixed(match.lot, words, match.row[column]);
        random_stream chance = {law->each_count ? ~salt : match.lot};
        for (size_t i = 0; i < law->each_count; i++)
            chance.state = mixed(chance.state, words, match.row[law->each[i]]);
        match.turn = random_next(&chance);
        if (random_fraction(&chance) < law->chance)
            vec_push(out, match);
    }
    vec_sort(out, compare_matches);
    uint32_t kept = 0;
    vec_each (match, out)
        if (kept == 0 || match->turn != out->items[kept - 1].turn)
            out->items[kept++] = *match;
    out->count = kept;
}

static void bind(const rule *condition, const term *row, term *bindings) {
    for (uint32_t i = 0; i < condition->head.count; i++)
        bindings[term_variable_index(condition->head.args[i])] = row[i];
}

/* Before any of them is applied, while the facts are still those that were matched. */
static void explain_matches(world *self, const rule *condition, term *bindings,
                            match_list *matches) {
    model *truth = fact_base_model(self->law_facts);
    vec_each (match, matches) {
        bind(condition, match->row, bindings);
        self->draft.count = 0;
        print_body(&self->draft, fact_base_words(self->law_facts), condition, bindings);
        match->text = arena_text(&self->tick_memory, buffer_text(&self->draft));
        self->draft.count = 0;
        grounds_print(&self->draft, truth, condition, bindings);
        match->grounds = self->draft.count
                             ? arena_text(&self->tick_memory, buffer_text(&self->draft))
                             : wire_text("");
    }
}

static void apply_matches(world *self, const law_spec *law, const match_list *matches) {
    const literal *head = &law->condition.head;
    bool has_complained = false;
    constant *values = arena_new(&self->tick_memory, law->condition.variable_count, sizeof *values);
    for (const law_match *match = matches->items;
         match < matches->items + matches->count && !*self->fault.message; match++) {
        for (uint32_t i = 0; i < head->count; i++)
            values[term_variable_index(head->args[i])] =
                symbols_value(fact_base_words(self->law_facts), match->row[i]);
        occasion given = {law->effects, values, .actor = NONE, .chance = {~match->lot},
                          .cause = WITS__CAUSE__INIT};
        given.cause.law = wire_text(law->name);
        given.cause.match = match->text;
        given.cause.grounds = match->grounds;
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

static void apply_law(world *self, const law_spec *law, const standing_query *matched) {
    match_list matches = {0};
    draw_matches(self, law, facts_relation(&matched->solutions, 0), &matches);
    if (matches.count > MAX_EVENTS_IN_A_TICK) {
        error_set(&self->fault, "it has more than %d matches in one tick; narrow its condition",
                  MAX_EVENTS_IN_A_TICK);
    } else if (matches.count > 0) {
        term *bindings = rule_new_bindings(&law->condition);
        explain_matches(self, &law->condition, bindings, &matches);
        apply_matches(self, law, &matches);
        free(bindings);
    }
    vec_free(&matches);
}

/* At tick 0 they are only matched, so that the first look at a large world is part of starting. */
void laws_apply(world *self) {
    for (size_t i = 0; i < self->laws.count && !*self->fault.message; i++) {
        const law_spec *law = &self->scenario->laws.items[i];
        if (self->tick % law->every != 0 || law->chance == 0)
            continue;
        world_state_facts(self);
        bool is_matched = fact_base_update(self->law_facts, self->laws.items[i],
                                           self->tick > 0 ? &self->fault : &(error){{0}});
        if (is_matched && self->tick > 0)
            apply_law(self, law, self->laws.items[i]);
        if (*self->fault.message)
            error_prefix(&self->fault, "the law \"%s\" runs away: ", law->name);
    }
}

bool laws_end_the_run(world *self) {
    if (!self->until || self->tick == 0 || *self->fault.message)
        return false;
    world_state_facts(self);
    if (!fact_base_update(self->law_facts, self->until, &self->fault))
        error_prefix(&self->fault, "`until` cannot be judged: ");
    return self->until->solutions.count > 0;
}
