#include "agents/minds/goals/domain.h"
#include "common/base/text.h"
#include "common/logic/parse.h"
#include "common/logic/scene.h"

void domain_init(domain *self, taxonomy common_sense) {
    *self = (domain){.common_sense = common_sense};
    symbols_init(&self->words);
    self->inside = symbols_predicate_named(&self->words, "inside", 2);
    self->above = symbols_predicate_named(&self->words, "above", 2);
    self->holding = symbols_predicate_named(&self->words, "holding", 2);
    self->open = symbols_predicate_named(&self->words, "open", 1);
    self->closed = symbols_predicate_named(&self->words, "closed", 1);
}

void domain_free(domain *self) {
    symbols_free(&self->words);
    arena_free(&self->memory);
    theory_free(&self->rules);
    names_free(&self->rule_texts);
    vec_free(&self->skills);
    vec_free(&self->wanted);
    vec_free(&self->rules_used);
}

static void fold_colors(domain *self, rule *folded) {
    rule_fold_argument(folded, &self->words, symbols_predicate_named(&self->words, "color", 2), 1);
}

/* Rules that do not go with those before are left out. */
bool domain_add_rules(domain *self, const char *text, error *err) {
    uint32_t count = self->rules.rules.count;
    uint32_t texts = names_count(&self->rule_texts);
    logic_fault fault;
    if (!*text || names_add(&self->rule_texts, text) < texts)
        return true;
    if (theory_parse(&self->rules, NULL, &self->words, text, &fault) &&
        theory_check(&self->rules, &self->words, &fault))
        return true;
    self->rules.rules.count = count;
    return fail(err, "%s", fault.cause.message);
}

bool domain_read_more(domain *self, const char *text, const rule *before, rule *out, error *err) {
    logic_fault fault;
    *out =
        (rule){.variable_count = before->variable_count, .variable_names = before->variable_names};
    if (*text && !(query_parse(out, &self->memory, &self->words, text, before->variable_names,
                               before->variable_count, &fault) &&
                   rule_check_for_agent(out, &fault)))
        return fail(err, "%s", fault.cause.message);
    fold_colors(self, out);
    return true;
}

bool domain_read_skill(domain *self, const Wits__Skill *skill, operation *out, error *err) {
    const rule given = {.variable_count = GIVEN_VARIABLES,
                        .variable_names = (const char **)given_variables};
    *out = (operation){skill->verb, skill->ticks, NONE};
    if (!domain_read_more(self, skill->when, &given, &out->when, err) ||
        !domain_read_more(self, "", &out->when, &out->implied, err) ||
        !domain_read_more(self, skill->then, &out->implied, &out->then, err))
        return false;
    for (const literal *each = out->then.body; each < rule_end(&out->then); each++)
        if (!literal_has_predicate(each) || each->count < 1 || each->count > 2 ||
            literal_subject(self, each) == TERM_ANY)
            return fail(err, "an effect is a fact about one thing");
    return true;
}

bool domain_open(domain *self, const know_how *known, const char *goal, const char *rules,
                 error *err) {
    /* In a goal, the names of the given variables mean nothing special. */
    static const char *unspoken[GIVEN_VARIABLES] = {"_ agent", "_ target", "_ other"};
    const rule given = {.variable_count = GIVEN_VARIABLES, .variable_names = unspoken};
    self->goal = (operation){"", .skill = NONE, .is_relevant = true};
    if (!domain_add_rules(self, rules, err) ||
        !domain_read_more(self, goal, &given, &self->goal.when, err))
        return false;
    for (uint32_t index = 0; index < known->skills.count; index++) {
        const Wits__Skill *skill = known->skills.items[index].skill;
        operation read;
        if (!skill || !domain_add_rules(self, skill->rules, &(error){{0}}) ||
            !domain_read_skill(self, skill, &read, &(error){{0}}))
            continue;
        read.skill = index;
        vec_push(&self->skills, read);
    }
    domain_want_all(self, &self->goal.when);
    return true;
}

bool domain_is_a(domain *self, term type, term category) {
    const char *narrow = symbols_text(&self->words, type);
    const char *wide = symbols_text(&self->words, category);
    return type == category || (*narrow && *wide && self->common_sense.is_a &&
                                self->common_sense.is_a(self->common_sense.context, narrow, wide));
}

bool literal_is_whereabouts(const domain *self, const literal *fact) {
    return literal_has_predicate(fact) &&
           (fact->predicate == self->inside || fact->predicate == self->above ||
            fact->predicate == self->holding);
}

bool literal_is_attribute(const domain *self, const literal *fact) {
    if (!literal_has_predicate(fact) || fact->count != 2 || fact->predicate == PREDICATE_ISA)
        return false;
    const char *name = symbols_predicate_name(&self->words, fact->predicate);
    return !scene_has_predicate(name, 2) && !text_equal(name, LEADS_TO) &&
           !theory_defines(&self->rules, fact->predicate);
}

term literal_subject(const domain *self, const literal *fact) {
    return literal_has_predicate(fact) && fact->count > 0
               ? fact->args[fact->predicate == self->holding]
               : TERM_ANY;
}

term literal_holder(const domain *self, const literal *fact) {
    return fact->args[fact->predicate != self->holding];
}

static bool may_be_equal(term a, term b) {
    return !term_is_constant(a) || !term_is_constant(b) || a == b;
}

static bool is_lid(const domain *self, const literal *fact) {
    return fact->predicate == self->open || fact->predicate == self->closed;
}

bool effect_helps(domain *self, const operation *owner, const literal *effect,
                  const literal *pattern) {
    term subject = literal_subject(self, effect);
    bool is_new = operation_makes(owner, subject);
    bool is_same = effect->predicate == pattern->predicate;
    if (pattern->count == 0 || !may_be_equal(subject, literal_subject(self, pattern)) ||
        (is_new && literal_subject(self, pattern) != TERM_ANY))
        return false;
    if (effect->kind == LITERAL_NEGATIVE)
        return pattern->kind == LITERAL_NEGATIVE &&
               (is_same || effect->predicate == PREDICATE_TYPE);
    if (literal_is_whereabouts(self, effect))
        return !is_new && literal_is_whereabouts(self, pattern);
    if (is_lid(self, effect))
        return !is_new && is_lid(self, pattern) && is_same == (pattern->kind == LITERAL_POSITIVE);
    if (!is_same || pattern->kind == LITERAL_NEGATIVE || effect->count == 1)
        return is_same && !is_new;
    return may_be_equal(effect->args[1], pattern->args[1]) ||
           (effect->predicate == PREDICATE_TYPE &&
            domain_is_a(self, effect->args[1], pattern->args[1]));
}

static bool helps(domain *self, const operation *skill, const literal *pattern) {
    for (uint32_t i = 0; i < skill->then.body_count; i++)
        if (effect_helps(self, skill, &skill->then.body[i], pattern))
            return true;
    return false;
}

bool domain_can_make(domain *self, const literal *pattern) {
    vec_each (skill, &self->skills)
        if (skill->is_relevant && helps(self, skill, pattern))
            return true;
    return false;
}

static void add_wanted(domain *self, const literal *condition, bool is_flipped) {
    if (!literal_has_predicate(condition))
        return;
    literal pattern = literal_with_values(&self->memory, condition, NULL);
    if (is_flipped)
        pattern.kind = pattern.kind == LITERAL_POSITIVE ? LITERAL_NEGATIVE : LITERAL_POSITIVE;
    vec_each (known, &self->wanted)
        if (literal_equal(known, &pattern))
            return;
    vec_push(&self->wanted, pattern);
}

/* Goes back through rules and skills from all that has been wanted since `first`. */
static void regress(domain *self, size_t first) {
    for (size_t next = first; next < self->wanted.count; next++) {
        literal pattern = self->wanted.items[next];
        vec_each (each, &self->rules.rules) {
            if (each->head.predicate != pattern.predicate)
                continue;
            id_list_add(&self->rules_used, (uint32_t)(each - self->rules.rules.items));
            for (uint32_t i = 0; i < each->body_count; i++)
                add_wanted(self, &each->body[i], pattern.kind == LITERAL_NEGATIVE);
        }
        vec_each (skill, &self->skills) {
            if (skill->is_relevant || !helps(self, skill, &pattern))
                continue;
            skill->is_relevant = true;
            for (uint32_t i = 0; i < skill->when.body_count; i++)
                add_wanted(self, &skill->when.body[i], false);
        }
    }
}

void domain_want(domain *self, const literal *condition) {
    size_t first = self->wanted.count;
    add_wanted(self, condition, false);
    regress(self, first);
}

void domain_want_all(domain *self, const rule *conditions) {
    for (uint32_t i = 0; i < conditions->body_count; i++)
        domain_want(self, &conditions->body[i]);
}
