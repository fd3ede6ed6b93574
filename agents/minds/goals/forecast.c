#include "agents/minds/goals/problem.h"
#include "common/base/text.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"

/* In the planner's steps, for one try. */
enum {
    STEP_BUDGET = 20000000,
    POLISH_STEPS = 300000,
    COUNTING_ROUNDS = 20,
    WIDE_COUNTING_ROUNDS = 200
};

static void problem_free(problem *self) {
    vec_free(&self->places);
    vec_free(&self->people);
    vec_free(&self->things);
    vec_free(&self->types);
    vec_free(&self->unseen);
    vec_free(&self->sources);
    vec_each (schema, &self->posed.schemas) {
        vec_free(&schema->adds);
        vec_free(&schema->deletes);
    }
    vec_free(&self->posed.schemas);
    vec_free(&self->posed.axioms);
    vec_free(&self->posed.goal);
    vec_free(&self->posed.earlier);
    facts_free(&self->posed.start);
    plan_result_free(&self->result);
}

static bool read_key(domain *known, const char *key, literal *out) {
    rule read;
    bool is_read =
        query_parse(&read, &known->memory, &known->words, key, NULL, 0, &(logic_fault){0}) &&
        read.body_count == 1 && read.variable_count == 0 && read.body->kind == LITERAL_POSITIVE;
    if (is_read)
        *out = *read.body;
    return is_read;
}

/* The agent has walked on since, so each walk is worked out again. */
static void pose_earlier(problem *self, const literal *steps, size_t count) {
    const atlas *memory = self->request->memory;
    uint32_t here = memory->here;
    for (const literal *each = steps; each && each < steps + count; each++) {
        const char *name = symbols_predicate_name(&self->known->words, each->predicate);
        uint32_t index = 0;
        while (index < self->sources.count &&
               !text_equal(self->posed.schemas.items[index].name, name))
            index++;
        if (index == self->sources.count ||
            self->posed.schemas.items[index].condition.variable_count != each->count) {
            self->posed.earlier.count = 0;
            return;
        }
        const rule *implied = &self->sources.items[index].how.implied;
        uint32_t to =
            self->sources.items[index].kind == STEP_GO
                ? names_find(&memory->place_names,
                             symbols_text(&self->known->words, each->args[VARIABLE_TARGET]))
                : NONE;
        if (to == here)
            continue;
        if (to != NONE && self->request->distances[to] != UNREACHABLE) {
            each->args[query_variable(implied, "_From")] =
                problem_atom(self, atlas_place_name(memory, here));
            each->args[query_variable(implied, "_Cost")] =
                problem_number(self, problem_travel_ticks(self, here, to));
            here = to;
        }
        vec_push(&self->posed.earlier, (plan_step){index, each->args});
    }
}

static bool solve(problem *self, domain *known, const forecast_request *request, breadth scope) {
    problem_free(self);
    *self = (problem){known, request, scope};
    literal *earlier = NULL;
    size_t count = 0;
    vec_each (key, &request->earlier) {
        literal step;
        if (!scope.supposes && read_key(known, *key, &step))
            arena_append(&known->memory, earlier, count, step);
    }
    problem_add_built_ins(self);
    problem_cast(self, earlier, count);
    problem_state_facts(self);
    problem_add_schemas(self);
    pose_earlier(self, earlier, count);
    self->posed.words = &known->words;
    self->posed.step_budget = STEP_BUDGET;
    self->posed.polish_steps = POLISH_STEPS;
    self->posed.counting_rounds = scope.is_wide ? WIDE_COUNTING_ROUNDS : COUNTING_ROUNDS;
    planner_solve(&self->posed, &self->result);
    return self->result.status == PLAN_FOUND;
}

static bool solve_widely(problem *self, domain *known, const forecast_request *request,
                         bool supposes) {
    return solve(self, known, request, (breadth){false, supposes}) ||
           solve(self, known, request, (breadth){true, supposes});
}

static bool solve_narrowly(problem *self, domain *known, const forecast_request *request) {
    return solve(self, known, request, (breadth){0}) ||
           (request->may_search && solve(self, known, request, (breadth){.supposes = true}));
}

/* What binds or tests a value cannot be left out, and nor can what a failure has shown to matter.
 */
static uint64_t doubtful_conditions(const domain *known, const operation *how,
                                    const Wits__Skill *skill) {
    uint64_t doubtful = 0;
    for (uint32_t i = 0; skill->successes > 0 && i < MIN(how->when.body_count, 64); i++) {
        const literal *each = &how->when.body[i];
        bool binds_a_value =
            each->kind == LITERAL_IS ||
            (each->kind == LITERAL_POSITIVE && !literal_is_whereabouts(known, each) &&
             each->count == 2 && term_is_variable(each->args[1]));
        doubtful |= (uint64_t)!binds_a_value << i;
    }
    for (size_t i = 0; i < skill->n_failures; i++)
        if ((skill->failures[i] & (skill->failures[i] - 1)) == 0)
            doubtful &= ~skill->failures[i];
    return doubtful;
}

/* Conditions that it has only inferred may be accidents. It leaves them all out, and takes back
 * each that a plan can meet. Returns whether what is left is worth a try. */
static bool solve_boldly(problem *self, domain *known, const forecast_request *request) {
    bool has_doubts = false;
    vec_each (how, &known->skills) {
        how->waived =
            how->is_relevant
                ? doubtful_conditions(known, how, request->skills->skills.items[how->skill].skill)
                : 0;
        has_doubts |= how->waived != 0;
    }
    if (!has_doubts || !solve_narrowly(self, known, request))
        return false;
    vec_each (how, &known->skills) {
        for (uint64_t left = how->waived; left; left &= left - 1) {
            uint64_t lowest = left & -left;
            how->waived &= ~lowest;
            how->waived |= solve_narrowly(self, known, request) ? 0 : lowest;
        }
        const Wits__Skill *skill = request->skills->skills.items[how->skill].skill;
        for (size_t i = 0; i < skill->n_failures; i++)
            if ((skill->failures[i] & ~how->waived) == 0)
                return false;
    }
    return solve_narrowly(self, known, request);
}

static const char *name_of(const problem *self, forecast *out, term value) {
    const char *text = symbols_text(&self->known->words, value);
    return arena_text_part(&out->memory, text, strcspn(text, "\t"));
}

static void add_look(const problem *self, forecast *out, look_list *list, look wanted, term value) {
    const char *text = term_is_constant(value) ? symbols_text(&self->known->words, value) : "";
    wanted.name = arena_text(&out->memory, text);
    if (*text && !strchr(text, '\t'))
        arena_append(&out->memory, list->items, list->count, wanted);
}

static void list_looks(const problem *self, const plan_step *step, forecast *out,
                       planned_step *planned) {
    const domain *known = self->known;
    const operation *how = &self->sources.items[step->schema].how;
    for (uint32_t i = 0; i < how->when.body_count; i++) {
        const literal *each = &how->when.body[i];
        if (operation_waives(how, i) || !literal_has_predicate(each))
            continue;
        bool is_derived = theory_defines(&known->rules, each->predicate);
        look wanted = {is_derived || literal_is_attribute(known, each) ? LOOK_CLOSELY : LOOK_AT};
        for (uint32_t k = 0; k < (is_derived ? each->count : 1); k++)
            add_look(self, out, &planned->relies_on, wanted,
                     term_resolve(is_derived ? each->args[k] : literal_subject(known, each),
                                  step->values));
    }
    for (const literal *each = how->then.body; !how->is_built_in && each < rule_end(&how->then);
         each++) {
        add_look(self, out, &planned->changes,
                 (look){literal_is_attribute(known, each) ? LOOK_CLOSELY : LOOK_AT},
                 term_resolve(literal_subject(known, each), step->values));
        if (each->kind == LITERAL_POSITIVE && literal_is_whereabouts(known, each) &&
            operation_makes(how, literal_subject(known, each)))
            add_look(self, out, &planned->changes, (look){LOOK_INTO},
                     term_resolve(literal_holder(known, each), step->values));
    }
}

static const char *step_in_words(const problem *self, const plan_step *step,
                                 const planned_step *planned, arena *memory) {
    switch (planned->kind) {
    case STEP_GO:
        return arena_format(memory, "go to %s", planned->target);
    case STEP_FIND:
        return arena_format(memory, "find %s%s", planned->is_type ? "some " : "", planned->target);
    case STEP_WAIT:
        return arena_format(
            memory, "wait until %02d:00",
            (int)symbols_value(&self->known->words, step->values[VARIABLE_TARGET]).integer);
    case STEP_INSPECT:
        return arena_format(memory, "inspect %s", planned->target);
    default: {
        const char *link = planned->on_top                     ? " on "
                           : text_equal(planned->verb, "put")  ? " in "
                           : text_equal(planned->verb, "give") ? " to "
                                                               : " with ";
        return arena_format(memory, "%s%s%s%s%s", planned->verb, *planned->target ? " " : "",
                            planned->target, *planned->other ? link : "", planned->other);
    }
    }
}

static void add_step(const problem *self, const plan_step *step, forecast *out) {
    symbols *words = &self->known->words;
    const schema_source *source = &self->sources.items[step->schema];
    const action_schema *schema = &self->posed.schemas.items[step->schema];
    planned_step planned = {
        source->kind,
        arena_text(&out->memory, source->how.verb),
        name_of(self, out, step->values[VARIABLE_TARGET]),
        source->kind == STEP_ACT ? name_of(self, out, step->values[VARIABLE_OTHER]) : "",
        source->on_top,
        .skill = source->how.skill};
    planned.ticks =
        (uint32_t)symbols_value(words, term_resolve(schema->cost, step->values)).integer;
    vec_each (each, &self->unseen) {
        if (source->kind == STEP_FIND && each->name == step->values[VARIABLE_TARGET] &&
            each->type != TERM_ANY) {
            planned.is_type = true;
            planned.target = text_folded(&out->memory, symbols_text(words, each->type));
        }
    }
    list_looks(self, step, out, &planned);
    planned.words = step_in_words(self, step, &planned, &out->memory);
    uint32_t count = MIN(schema->condition.variable_count, MAX_ARITY);
    planned.key = literal_text(&out->memory, words,
                               &(literal){LITERAL_POSITIVE,
                                          symbols_predicate_named(words, schema->name, count),
                                          count, step->values});
    out->has_search |= source->kind == STEP_FIND;
    vec_push(&out->steps, planned);
}

static bool find_plan(problem *self, domain *known, const forecast_request *request,
                      forecast *out) {
    if (solve_widely(self, known, request, false))
        return true;
    bool is_found = solve_widely(self, known, request, true);
    vec_each (each, &known->wanted)
        out->reads_attributes |= each->kind == LITERAL_POSITIVE &&
                                 literal_is_attribute(known, each) && each->args[0] == TERM_ANY;
    if (is_found)
        problem_blame_search(self, out);
    else
        problem_blame(self, out);
    return (is_found && request->may_search) || solve_boldly(self, known, request);
}

void forecast_make(const forecast_request *request, forecast *out) {
    *out = (forecast){.lack = ""};
    domain known;
    problem posed = {0};
    domain_init(&known, request->skills->common_sense);
    if (!domain_open(&known, request->skills, request->goal, request->rules, &out->why_not)) {
        error_prefix(&out->why_not, "it cannot read its goal: ");
    } else if (find_plan(&posed, &known, request, out)) {
        vec_each (step, &posed.result.steps)
            add_step(&posed, step, out);
        out->ticks = posed.result.cost;
    }
    vec_each (each, &known.wanted)
        out->fears_attributes |= each->kind == LITERAL_NEGATIVE &&
                                 literal_is_attribute(&known, each) && each->args[0] == TERM_ANY;
    problem_free(&posed);
    domain_free(&known);
}

void forecast_free(forecast *self) {
    vec_free(&self->steps);
    arena_free(&self->memory);
}

void skills_for_question(const know_how *known, const Wits__How *question, id_list *out) {
    domain asked;
    rule lack;
    error err;
    domain_init(&asked, known->common_sense);
    bool is_read = domain_open(&asked, known, question->goal, question->rules, &err);
    if (is_read && domain_read_more(&asked, question->lack, &(rule){0}, &lack, &err))
        domain_want_all(&asked, &lack);
    vec_each (skill, &asked.skills) {
        bool is_news = skill->is_relevant;
        for (size_t i = 0; i < question->n_known; i++)
            is_news &= !text_equal(question->known[i], skill->verb);
        if (is_news)
            vec_push(out, skill->skill);
    }
    domain_free(&asked);
}
