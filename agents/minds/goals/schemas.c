/* Operations and rules, as the planner takes them. In its state each thing is directly `in` one
 * other, and has a `kind`; all else about where things are and what they are is derived. */
#include "agents/minds/goals/problem.h"
#include "common/base/text.h"
#include "common/logic/handling.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"

static const char axioms[] = "inside(X, Y) :- in(X, Y)."
                             " inside(X, Z) :- in(X, Y), inside(Y, Z)."
                             " holding(A, X) :- agent(A), in(X, A)."
                             " is_of(X, T) :- kind(X, T)."
                             " is_of(X, T) :- kind(X, K), is_a(K, T)."
                             " near(A, P) :- self(A), in(A, P)."
                             " near(A, X) :- near(A, Y), in(X, Y)."
                             " sees(A, P) :- self(A), in(A, P)."
                             " sees(A, X) :- sees(A, Y), in(X, Y), \\+ has_lid(Y)."
                             " sees(A, X) :- sees(A, Y), in(X, Y), open(Y)."
                             " sees(A, X) :- sees(A, Y), above(X, Y)."
                             " may_handle(A, A) :- self(A)."
                             " may_handle(A, P) :- self(A), place(P)."
                             " may_handle(A, X) :- may_handle(A, Y), in(X, Y), object(X)."
                             " can_unlock(A, X) :- self(A), has_lid(X), \\+ locked(X)."
                             " can_unlock(A, X) :- self(A), key(X, K), in(K, A)."
                             " can_unlock(A, X) :- self(A), key_type(X, T), is_of(K, T), in(K, A).";

uint32_t own_predicate(domain *self, const char *name, uint32_t arity) {
    return symbols_predicate_named(&self->words, arena_format(&self->memory, " %s", name), arity);
}

void problem_state(problem *self, const char *name, const term *args, uint32_t arity) {
    facts_add(&self->posed.start, own_predicate(self->known, name, arity), args, arity);
}

static void make_own(domain *self, literal *fact) {
    const char *name = literal_has_predicate(fact) && fact->predicate != NONE
                           ? symbols_predicate_name(&self->words, fact->predicate)
                           : "type";
    if (!scene_has_predicate(name, fact->count) && !text_is_among(name, WORDS("type", "hour")))
        fact->predicate = own_predicate(self, name, fact->count);
}

static void make_all_own(domain *self, rule *whole) {
    make_own(self, &whole->head);
    for (uint32_t i = 0; i < whole->body_count; i++)
        make_own(self, &whole->body[i]);
}

literal literal_for_planner(domain *self, const literal *condition) {
    literal same = *condition;
    if (literal_has_predicate(condition) && condition->predicate == PREDICATE_TYPE)
        same.predicate = own_predicate(self, "is_of", 2);
    return same;
}

/* A scenario may have added a condition to the verb. */
static operation *add_built_in(problem *self, step_kind sort, const char *verb, const char *implied,
                               const char *then) {
    domain *known = self->known;
    schema_source added = {{verb, 1, NONE}, sort};
    error err;
    domain_read_skill(known,
                      &(Wits__Skill){.verb = wire_text(verb), .ticks = 1, .when = "", .then = ""},
                      &added.how, &err);
    vec_each (skill, &known->skills)
        if ((sort == STEP_ACT || sort == STEP_GO) && text_equal(skill->verb, verb))
            added.how = *skill;
    bool is_read = domain_read_more(known, implied, &added.how.when, &added.how.implied, &err) &&
                   domain_read_more(known, then, &added.how.implied, &added.how.then, &err);
    if (!is_read) /* The added condition has as many variables as a rule can. */
        added.how.implied.body_count = added.how.then.body_count = 0;
    make_all_own(known, &added.how.implied);
    make_all_own(known, &added.how.then);
    added.how.is_built_in = true;
    vec_push(&self->sources, added);
    domain_want_all(known, &added.how.when);
    return &vec_last(&self->sources)->how;
}

static bool wants_any_whereabouts(const problem *self, literal_kind sign) {
    const domain *known = self->known;
    return problem_wants(self, known->inside, sign) || problem_wants(self, known->above, sign) ||
           problem_wants(self, known->holding, sign);
}

static bool is_worth_having(const problem *self, const handling *verb) {
    const domain *known = self->known;
    if (text_equal(verb->verb, "close"))
        return problem_wants(self, known->closed, LITERAL_POSITIVE) ||
               problem_wants(self, known->open, LITERAL_NEGATIVE);
    if (text_equal(verb->verb, "give"))
        return problem_wants(self, known->holding, LITERAL_POSITIVE) ||
               problem_wants(self, known->inside, LITERAL_POSITIVE);
    if (text_equal(verb->verb, "put"))
        return verb->on_top ? problem_wants(self, known->above, LITERAL_POSITIVE)
                            : problem_wants(self, known->inside, LITERAL_POSITIVE) ||
                                  wants_any_whereabouts(self, LITERAL_NEGATIVE);
    return true;
}

static void add_handling(problem *self, const handling *verb) {
    buffer when = {0};
    for (const handling_condition *each = verb->when; each->holds; each++)
        buffer_format(&when, "%s, ", each->holds);
    buffer_add_text(&when, !strstr(verb->then, "Other")     ? "nothing(Other)"
                           : text_equal(verb->verb, "give") ? "Target \\= Other"
                                                            : "receives(Other), Target \\= Other");
    add_built_in(self, STEP_ACT, verb->verb, buffer_text(&when), verb->then);
    vec_last(&self->sources)->on_top = verb->on_top;
    vec_free(&when);
}

void problem_add_built_ins(problem *self) {
    add_built_in(self, STEP_GO, "go", "in(Agent, _From), way(_From, Target, _Cost), nothing(Other)",
                 "inside(Agent, Target)");
    for (size_t i = 0; i < handling_count; i++)
        if (is_worth_having(self, &handlings[i]))
            add_handling(self, &handlings[i]);
}

static void add_hopeful_steps(problem *self) {
    domain *known = self->known;
    if (self->unseen.count > 0)
        add_built_in(self, STEP_FIND, "find", "unseen(Target, Other, _Cost), in(Agent, _Here)",
                     "inside(Target, _Here), type(Target, Other), \\+ unseen(Target, _, _)");
    if (problem_wants(self, symbols_predicate_named(&known->words, "hour", 1), LITERAL_POSITIVE) &&
        self->request->memory->clock)
        add_built_in(self, STEP_WAIT, "wait", "hour_comes(Target, _Cost), nothing(Other)",
                     "\\+ hour(_), hour(Target)");
    id_list aspects = {0};
    for (size_t i = 0; i < known->wanted.count; i++) {
        literal each = known->wanted.items[i];
        const char *name = symbols_predicate_name(&known->words, each.predicate);
        if (each.kind != LITERAL_POSITIVE ||
            !(literal_is_attribute(known, &each) ||
              (text_equal(name, "color") && each.count == 2)) ||
            !id_list_add(&aspects, each.predicate))
            continue;
        operation *inspection = add_built_in(
            self, STEP_INSPECT, "inspect",
            "doubt(Target, Other, _Cost), sees(Agent, Target), hoped(Other, _Value), Other = it",
            "has(Target, _Value)");
        inspection->implied.body[3].args[1] = problem_atom(self, name);
        inspection->then.body->predicate = each.predicate;
    }
    vec_free(&aspects);
}

typedef struct {
    problem *owner;
    action_schema schema;
} compiler;

static literal fact_of(domain *self, literal_kind sign, uint32_t predicate, const term *args) {
    uint32_t arity = symbols_arity(&self->words, predicate);
    return (literal){sign, predicate, arity, arena_copy(&self->memory, args, arity * sizeof *args)};
}

#define OWN_FACT(known, kind, name, ...) \
    fact_of(known, kind, own_predicate(known, name, sizeof((term[]){__VA_ARGS__}) / sizeof(term)), \
            (term[]){__VA_ARGS__})
#define REQUIRE(self, ...) require(self, OWN_FACT((self)->owner->known, __VA_ARGS__))
#define ADD(self, ...) \
    vec_push(&(self)->schema.adds, OWN_FACT((self)->owner->known, LITERAL_POSITIVE, __VA_ARGS__))
#define DELETE(self, ...) \
    vec_push(&(self)->schema.deletes, OWN_FACT((self)->owner->known, LITERAL_POSITIVE, __VA_ARGS__))

static void require(compiler *self, literal condition) {
    rule *whole = &self->schema.condition;
    arena_append(&self->owner->known->memory, whole->body, whole->body_count, condition);
}

static void delete_all(compiler *self, uint32_t predicate, term subject) {
    vec_push(&self->schema.deletes,
             fact_of(self->owner->known, LITERAL_POSITIVE, predicate, (term[]){subject, TERM_ANY}));
}

static void compile_removal(compiler *self, term subject) {
    domain *known = self->owner->known;
    DELETE(self, "in", subject, TERM_ANY);
    DELETE(self, "kind", subject, TERM_ANY);
    delete_all(self, known->above, subject);
    vec_each (each, &known->wanted)
        if (literal_is_attribute(known, each) ||
            (each->count == 2 &&
             text_equal(symbols_predicate_name(&known->words, each->predicate), "color")))
            delete_all(self, each->predicate, subject);
}

static void compile_effect(compiler *self, const literal *effect) {
    domain *known = self->owner->known;
    term subject = literal_subject(known, effect);
    if (theory_defines(&known->rules, effect->predicate))
        return;
    if (effect->kind == LITERAL_NEGATIVE && effect->predicate == PREDICATE_TYPE) {
        compile_removal(self, subject);
    } else if (effect->kind == LITERAL_NEGATIVE) {
        if (!literal_is_whereabouts(known, effect))
            vec_push(&self->schema.deletes,
                     fact_of(known, LITERAL_POSITIVE, effect->predicate, effect->args));
    } else if (literal_is_whereabouts(known, effect)) {
        DELETE(self, "in", subject, TERM_ANY);
        delete_all(self, known->above, subject);
        ADD(self, "in", subject, literal_holder(known, effect));
        if (effect->predicate == known->above)
            vec_push(&self->schema.adds, *effect);
    } else if (effect->predicate == PREDICATE_TYPE) {
        DELETE(self, "kind", subject, TERM_ANY);
        ADD(self, "kind", subject, effect->args[1]);
    } else {
        if (effect->predicate == known->open || effect->predicate == known->closed)
            delete_all(self, effect->predicate == known->open ? known->closed : known->open,
                       subject);
        if (effect->count == 2) {
            delete_all(self, effect->predicate, subject);
            DELETE(
                self, "doubt", subject,
                problem_atom(self->owner, symbols_predicate_name(&known->words, effect->predicate)),
                TERM_ANY);
        }
        vec_push(&self->schema.adds, *effect);
    }
}

static bool mentions(const literal *fact, term variable) {
    for (uint32_t i = 0; i < fact->count; i++)
        if (fact->args[i] == variable)
            return true;
    return false;
}

static bool is_used(const operation *how, term variable) {
    for (uint32_t i = 0; i < how->when.body_count + how->then.body_count; i++)
        if (i < how->when.body_count
                ? !operation_waives(how, i) && mentions(&how->when.body[i], variable)
                : mentions(&how->then.body[i - how->when.body_count], variable))
            return true;
    return false;
}

/* An action's condition sees the doer's place, and what its own literals lead to. */
static bool must_be_near(const domain *known, const operation *how, term variable) {
    for (uint32_t i = 0; i < how->when.body_count; i++) {
        const literal *each = &how->when.body[i];
        if (operation_waives(how, i) || each->kind == LITERAL_NEGATIVE || !mentions(each, variable))
            continue;
        if (!literal_has_predicate(each)
                ? each->kind == LITERAL_IS || each->kind == LITERAL_EQUAL
                : literal_is_whereabouts(known, each) || each->args[0] != variable ||
                      theory_defines(&known->rules, each->predicate) ||
                      scene_tells_time(&(Wits__Clock){0},
                                       symbols_predicate_name(&known->words, each->predicate),
                                       each->count))
            return false;
    }
    return true;
}

/* Each new thing takes the next name from a list of its own. */
static void compile_new_thing(compiler *self, const operation *how, term made) {
    problem *owner = self->owner;
    const char *noun = "thing";
    for (const literal *each = how->then.body; each < rule_end(&how->then); each++)
        if (each->kind == LITERAL_POSITIVE && each->predicate == PREDICATE_TYPE &&
            each->args[0] == made && term_is_constant(each->args[1]))
            noun = symbols_text(&owner->known->words, each->args[1]);
    const char *list =
        arena_format(&owner->known->memory, "%s %u", how->verb, term_variable_index(made));
    term following = problem_atom(owner, "");
    for (uint32_t copy = owner->copies; copy > 0; copy--) {
        /* What follows the tab is never shown. */
        term name = problem_atom(
            owner, arena_format(&owner->known->memory, "the new %s\t%s %u", noun, list, copy));
        STATE(owner, "object", name);
        STATE(owner, "after", name, following);
        following = name;
    }
    STATE(owner, "next", problem_atom(owner, list), following);
    term later = term_variable(self->schema.condition.variable_count++);
    REQUIRE(self, LITERAL_POSITIVE, "next", problem_atom(owner, list), made);
    REQUIRE(self, LITERAL_POSITIVE, "after", made, later);
    DELETE(self, "next", problem_atom(owner, list), made);
    ADD(self, "next", problem_atom(owner, list), later);
}

static void compile_conditions(compiler *self, const schema_source *source) {
    const operation *how = &source->how;
    domain *known = self->owner->known;
    term agent = term_variable(VARIABLE_AGENT);
    REQUIRE(self, LITERAL_POSITIVE, "self", agent);
    for (uint32_t i = 0; i < how->implied.body_count; i++)
        require(self, how->implied.body[i]);
    for (uint32_t index = VARIABLE_TARGET; index < how->when.variable_count; index++) {
        term variable = term_variable(index);
        if (index < GIVEN_VARIABLES && how->is_built_in)
            continue;
        if (!is_used(how, variable))
            REQUIRE(self, LITERAL_POSITIVE, "nothing", variable);
        else if (index < GIVEN_VARIABLES)
            REQUIRE(self, LITERAL_POSITIVE, "sees", agent, variable);
        else if (source->kind != STEP_GOAL && must_be_near(known, how, variable))
            REQUIRE(self, LITERAL_POSITIVE, "near", agent, variable);
    }
    for (uint32_t i = 0; i < how->when.body_count; i++)
        if (!operation_waives(how, i))
            require(self, literal_for_planner(known, &how->when.body[i]));
    REQUIRE(self, LITERAL_NEGATIVE, "shunned", problem_atom(self->owner, how->verb),
            term_variable(VARIABLE_TARGET));
}

static action_schema compile(problem *self, const schema_source *source) {
    const operation *how = &source->how;
    const char *aspect =
        source->kind == STEP_INSPECT
            ? symbols_predicate_name(&self->known->words, how->then.body->predicate)
        : source->on_top ? "on"
                         : "";
    compiler made = {
        self,
        {arena_format(&self->known->memory, "step %d %s %s", source->kind, how->verb, aspect)}};
    made.schema.condition =
        (rule){.head.predicate = NONE,
               .variable_count = MAX(how->when.variable_count, how->then.variable_count)};
    uint32_t cost = how->is_built_in ? query_variable(&how->implied, "_Cost") : NONE;
    made.schema.cost = cost != NONE && cost >= how->when.variable_count
                           ? term_variable(cost)
                           : problem_number(self, how->ticks);
    compile_conditions(&made, source);
    for (uint32_t index = how->implied.variable_count; index < how->then.variable_count; index++)
        compile_new_thing(&made, how, term_variable(index));
    for (uint32_t i = 0; i < how->then.body_count; i++)
        compile_effect(&made, &how->then.body[i]);
    if (source->kind == STEP_GOAL)
        ADD(&made, "achieved", problem_atom(self, ""));
    return made.schema;
}

static void state_receivers_in(problem *self, const rule *conditions) {
    domain *known = self->known;
    const atlas *memory = self->request->memory;
    for (const literal *each = conditions->body; each < rule_end(conditions); each++) {
        if (each->kind != LITERAL_POSITIVE || !literal_is_whereabouts(known, each) ||
            each->predicate == known->holding)
            continue;
        term holder = each->args[1];
        term type = TERM_ANY;
        for (const literal *other = conditions->body; other < rule_end(conditions); other++)
            type = other->kind == LITERAL_POSITIVE && other->predicate == PREDICATE_TYPE &&
                           other->args[0] == holder && term_is_constant(other->args[1])
                       ? other->args[1]
                       : type;
        if (term_is_constant(holder))
            STATE(self, "receives", holder);
        vec_each (thing, &self->things) {
            const Wits__Thing *seen = memory->things.items[*thing].seen;
            if (term_is_variable(holder) &&
                (type == TERM_ANY ? self->scope.is_wide && (seen->fixed || seen->lid)
                                  : domain_is_a(known, problem_atom(self, seen->type), type)))
                STATE(self, "receives", problem_atom(self, seen->name));
        }
        vec_each (unseen, &self->unseen)
            if (unseen->type == type && type != TERM_ANY)
                STATE(self, "receives", unseen->name);
    }
}

/* Putting anything into anything would swamp the search. */
static void state_receivers(problem *self) {
    domain *known = self->known;
    vec_each (place, &self->places)
        STATE(self, "receives",
              problem_atom(self, atlas_place_name(self->request->memory, *place)));
    vec_each (source, &self->sources)
        state_receivers_in(self, &source->how.when);
    vec_each (used, &known->rules_used)
        state_receivers_in(self, &known->rules.rules.items[*used]);
}

static void add_axioms(problem *self) {
    domain *known = self->known;
    theory own = {0};
    bool is_read = theory_parse(&own, NULL, &known->words, axioms, &(logic_fault){0});
    assert(is_read);
    vec_each (each, &own.rules) {
        rule copy = rule_copy(&known->memory, each);
        make_all_own(known, &copy);
        if (copy.head.predicate != known->inside ||
            problem_wants(self, known->inside, LITERAL_POSITIVE) ||
            problem_wants(self, known->inside, LITERAL_NEGATIVE))
            vec_push(&self->posed.axioms, copy);
    }
    theory_free(&own);
    vec_each (used, &known->rules_used) {
        rule copy = rule_copy(&known->memory, &known->rules.rules.items[*used]);
        for (uint32_t i = 0; i < copy.body_count; i++)
            copy.body[i] = literal_for_planner(known, &copy.body[i]);
        /* The planner's own state must stay out of its reach. */
        if (!scene_has_predicate(symbols_predicate_name(&known->words, copy.head.predicate),
                                 copy.head.count))
            vec_push(&self->posed.axioms, copy);
    }
}

void problem_add_schemas(problem *self) {
    domain *known = self->known;
    add_hopeful_steps(self);
    vec_each (skill, &known->skills)
        if (skill->is_relevant)
            vec_push(&self->sources, (schema_source){*skill, STEP_ACT});
    vec_push(&self->sources, (schema_source){known->goal, STEP_GOAL});
    vec_each (source, &self->sources)
        vec_push(&self->posed.schemas, compile(self, source));
    state_receivers(self);
    add_axioms(self);
    vec_push(&self->posed.goal,
             OWN_FACT(known, LITERAL_POSITIVE, "achieved", problem_atom(self, "")));
}
