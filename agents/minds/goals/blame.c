/* Why there is no plan: the condition that nothing brings about, or the thing that is missing. */
#include "agents/minds/goals/problem.h"
#include "common/base/text.h"
#include "common/logic/model.h"
#include "common/logic/print.h"

enum { DEEPEST = 64 };

typedef struct {
    problem *owner;
    model *could; /* Of all that could ever hold. */
    VEC(const rule *) path;
    buffer lack;
    bool needs_know_how;
    const char *fixed; /* The thing that would have to move, or NULL. */
} inquest;

static bool keep_first(void *context, const term *bindings) {
    id_list *kept = context;
    memcpy(kept->items, bindings, kept->count * sizeof *bindings);
    return false;
}

/* Returns the first condition that cannot hold along with those before, or NULL. Their values
 * go into the bindings. */
static const literal *first_unmet(inquest *self, const rule *conditions, term *bindings) {
    domain *known = self->owner->known;
    literal *so_far = arena_new(&known->memory, conditions->body_count, sizeof *so_far);
    term *given =
        arena_copy(&known->memory, bindings, conditions->variable_count * sizeof *bindings);
    size_t count = 0;
    for (const literal *each = conditions->body; each < rule_end(conditions); each++) {
        literal pattern = literal_with_values(&known->memory, each, given);
        /* That something could hold does not mean that it must. */
        if (each->kind == LITERAL_NEGATIVE &&
            (!literal_is_attribute(known, each) || domain_can_make(known, &pattern)))
            continue;
        so_far[count++] = literal_for_planner(known, each);
        if (model_match(self->could, so_far, count, given, keep_first,
                        &(id_list){bindings, conditions->variable_count}))
            return each;
    }
    return NULL;
}

static bool blame(inquest *self, const rule *conditions, term *bindings);

static bool blame_within(inquest *self, const rule *conditions, uint32_t variable_count,
                         const literal *result, const literal *pattern) {
    domain *known = self->owner->known;
    term *bindings = arena_new(&known->memory, variable_count, sizeof *bindings);
    memset(bindings, 0xff, variable_count * sizeof *bindings);

    for (uint32_t i = 0; result->predicate == pattern->predicate && i < pattern->count; i++)
        if (term_is_variable(result->args[i]) && !(pattern->predicate == PREDICATE_TYPE && i == 1))
            bindings[term_variable_index(result->args[i])] = pattern->args[i];
    return blame(self, conditions, bindings);
}

static bool blame_a_way_to(inquest *self, const literal *pattern) {
    domain *known = self->owner->known;
    vec_each (each, &known->rules.rules)
        if (pattern->kind == LITERAL_POSITIVE && each->head.predicate == pattern->predicate &&
            each->body_count > 0 &&
            blame_within(self, each, each->variable_count, &each->head, pattern))
            return true;
    vec_each (source, &self->owner->sources) {
        const operation *how = &source->how;
        for (uint32_t i = 0; source->kind == STEP_ACT && i < how->then.body_count; i++)
            if (effect_helps(known, how, &how->then.body[i], pattern) &&
                blame_within(self, &how->when, how->then.variable_count, &how->then.body[i],
                             pattern))
                return true;
    }
    return false;
}

/* What is yet to be found or made has no name worth showing. */
static void forget_stand_ins(const problem *self, term *bindings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_real = bindings[i] == TERM_ANY ||
                       !strchr(symbols_text(&self->known->words, bindings[i]), '\t');
        vec_each (each, &self->unseen)
            is_real &= each->name != bindings[i] || each->type == TERM_ANY;
        bindings[i] = is_real ? bindings[i] : TERM_ANY;
    }
}

/* NULL unless it remembers one. */
static const Wits__Thing *thing_named(const problem *self, term name) {
    const atlas *memory = self->request->memory;
    uint32_t thing = term_is_constant(name)
                         ? names_find(&memory->thing_names, symbols_text(&self->known->words, name))
                         : NONE;
    return thing == NONE ? NULL : memory->things.items[thing].seen;
}

/* What keeps a lock shut is whatever keeps its key from being made. */
static bool blame_key_to(inquest *self, const literal *pattern) {
    const atlas *memory = self->owner->request->memory;
    const Wits__Thing *shut =
        pattern->kind == LITERAL_POSITIVE && pattern->predicate == self->owner->known->open
            ? thing_named(self->owner, pattern->args[0])
            : NULL;
    const lock_memory *lock =
        shut ? atlas_lock_on(memory, names_find(&memory->thing_names, shut->name)) : NULL;
    return lock && lock->is_type &&
           blame_a_way_to(self,
                          &(literal){LITERAL_POSITIVE, PREDICATE_TYPE, 2,
                                     (term[]){TERM_ANY, problem_atom(self->owner, lock->key)}});
}

static bool blame(inquest *self, const rule *conditions, term *bindings) {
    domain *known = self->owner->known;
    vec_each (earlier, &self->path)
        if (*earlier == conditions)
            return false;
    term *given =
        arena_copy(&known->memory, bindings, conditions->variable_count * sizeof *bindings);
    const literal *unmet =
        self->path.count < DEEPEST ? first_unmet(self, conditions, bindings) : NULL;
    if (!unmet)
        return false;
    /* A type is asked of whatever could be made, and not of what an earlier condition happened on.
     */
    forget_stand_ins(self->owner, bindings, conditions->variable_count);
    const term *values =
        literal_has_predicate(unmet) && unmet->predicate == PREDICATE_TYPE ? given : bindings;
    literal pattern = literal_with_values(&known->memory, unmet, values);
    vec_push(&self->path, conditions);
    if (!literal_has_predicate(unmet))
        for (const literal *each = conditions->body; each <= unmet; each++) {
            buffer_add_text(&self->lack, self->lack.count ? ", " : "");
            print_named(&self->lack, &known->words, each, conditions, given);
        }
    else if (!blame_a_way_to(self, &pattern) && !blame_key_to(self, &pattern)) {
        /* An action that is for another kind of thing is no way at all. */
        if (self->path.count > 1 && unmet->predicate == PREDICATE_TYPE &&
            thing_named(self->owner, pattern.args[0])) {
            self->path.count--;
            return false;
        }
        print_named(&self->lack, &known->words, unmet, conditions, values);
        const Wits__Thing *subject = thing_named(self->owner, literal_subject(known, unmet));
        if (subject && subject->fixed && literal_is_whereabouts(known, unmet))
            self->fixed = subject->name;
        bool is_a_quality =
            literal_is_attribute(known, unmet) ||
            (subject && unmet->predicate == symbols_predicate_named(&known->words, "color", 2));
        self->needs_know_how = self->path.count == 1 &&
                               (self->fixed || (is_a_quality && term_is_constant(unmet->args[0])));
    }
    self->path.count--;
    return true;
}

void problem_blame(problem *self, forecast *out) {
    domain *known = self->known;
    inquest found = {self};
    if (self->result.status == PLAN_OUT_OF_REACH) {
        term *bindings = rule_new_bindings(&known->goal.when);
        found.could = model_new(&(model_options){&known->words, &self->result.reachable});
        blame(&found, &known->goal.when, bindings);
        model_destroy(found.could);
        free(bindings);
    }
    out->lack =
        arena_text(&out->memory, found.lack.count ? buffer_text(&found.lack) : self->request->goal);
    out->needs_know_how = found.needs_know_how;
    if (found.fixed)
        error_set(&out->why_not, "no action that it knows brings about %s, as %s is fixed",
                  out->lack, found.fixed);
    else if (found.lack.count > 0)
        error_set(&out->why_not, "no action that it knows brings about %s", out->lack);
    else if (self->result.status == PLAN_TOO_COSTLY)
        error_set(&out->why_not,
                  "it found no plan within its budget; split the goal into smaller ones");
    else
        error_set(&out->why_not,
                  "no order of the actions that it knows makes all of it true at once");
    vec_free(&found.path);
    vec_free(&found.lack);
}

static bool knows_one(const problem *self, term type) {
    const atlas *memory = self->request->memory;
    vec_each (thing, &memory->things)
        if (thing->place != NONE &&
            domain_is_a(self->known, problem_atom(self, thing->seen->type), type))
            return true;
    return false;
}

typedef struct {
    buffer missing, further, hoped, lack;
} shortfall;

static void add_item(buffer *list, const char *separator, const char *text) {
    if (!strstr(buffer_text(list), text))
        buffer_format(list, "%s%s", list->count ? separator : "", text);
}

static void add_step(problem *self, const plan_step *step, shortfall *out) {
    domain *known = self->known;
    const schema_source *source = &self->sources.items[step->schema];
    vec_each (each, &self->unseen) {
        if (each->name != step->values[VARIABLE_TARGET] ||
            (source->kind != STEP_FIND && source->kind != STEP_INSPECT))
            continue;
        bool is_named = each->type == TERM_ANY;
        literal fact =
            source->kind == STEP_FIND
                ? (literal){LITERAL_POSITIVE, PREDICATE_TYPE, 2, (term[]){each->name, each->type}}
                : literal_with_values(&known->memory, source->how.then.body, step->values);
        fact.args = (term[]){is_named ? each->name : TERM_ANY, fact.args[1]};
        const char *text = literal_text(&known->memory, &known->words, &fact);
        add_item(&out->lack, ", ", text);
        if (source->kind == STEP_INSPECT)
            add_item(&out->hoped, " or ", text);
        else
            add_item(!is_named && knows_one(self, each->type) ? &out->further : &out->missing,
                     " and no ", symbols_text(&known->words, is_named ? each->name : each->type));
    }
}

void problem_blame_search(problem *self, forecast *out) {
    shortfall found = {0};
    out->lacks_things = true;
    vec_each (step, &self->result.steps)
        add_step(self, step, &found);
    out->lack = arena_text(&out->memory, buffer_text(&found.lack));
    if (found.missing.count > 0)
        error_set(&out->why_not, "it found no %s, and no action that it knows makes one",
                  buffer_text(&found.missing));
    else if (found.hoped.count > 0)
        error_set(&out->why_not, "no action that it knows brings about %s",
                  buffer_text(&found.hoped));
    else
        error_set(&out->why_not, "it found no further %s that it could use",
                  buffer_text(&found.further));
    vec_free(&found.missing);
    vec_free(&found.further);
    vec_free(&found.hoped);
    vec_free(&found.lack);
}
