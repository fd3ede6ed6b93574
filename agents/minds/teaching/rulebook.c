#include "agents/minds/teaching/rulebook.h"

#include "common/base/text.h"
#include "common/logic/print.h"

static void free_rule(known_rule *self) {
    theory_free(&self->learned.support);
    facts_free(&self->example);
}

void rulebook_free(rulebook *self) {
    vec_each (each, &self->rules)
        free_rule(each);
    vec_free(&self->rules);
    vec_free(&self->versions);
    names_free(&self->theories);
}

uint32_t rulebook_version(const rulebook *self, const char *theory_name) {
    uint32_t index = names_find(&self->theories, theory_name);
    return index == NONE ? 0 : self->versions.items[index];
}

bool rulebook_defines(const rulebook *self, uint32_t predicate) {
    vec_each (each, &self->rules)
        if (each->goal.predicate == predicate)
            return true;
    return false;
}

const known_rule *rulebook_find(const rulebook *self, const char *text) {
    vec_each (each, &self->rules)
        if (text_equal(each->text, text))
            return each;
    return NULL;
}

/* Returns the rule, for the caller to free. */
static known_rule forget(rulebook *self, size_t index, const char *reason, uint64_t cause) {
    known_rule gone = self->rules.items[index];
    memmove(&self->rules.items[index], &self->rules.items[index + 1],
            (--self->rules.count - index) * sizeof gone);
    Wits__Note *note = NOTE(&self->notes, FORGOTTEN, REASONED);
    note->forgotten = wire_new(self->notes.memory, forgotten_rule);
    note->forgotten->concept_name =
        wire_text(symbols_predicate_name(self->words, gone.goal.predicate));
    note->forgotten->text = arena_text(self->notes.memory, gone.text);
    note->forgotten->reason = wire_text(reason);
    notebook_add_cause(&self->notes, note, gone.note);
    notebook_add_cause(&self->notes, note, cause);
    return gone;
}

static void list_classes(const rulebook *self, const known_rule *added, const proof *example,
                         Wits__LearnedRule *out) {
    vec_each (step, &example->steps) {
        if (step->proved.kind != LITERAL_POSITIVE || step->proved.predicate != PREDICATE_TYPE)
            continue;
        term pattern[] = {step->proved.args[0], TERM_ANY};
        row_scan scan = row_scan_start(facts_relation(&added->example, PREDICATE_TYPE), pattern, 0);
        const term *seen = row_scan_next(&scan, &(uint64_t){0});
        if (!seen || seen[1] == step->proved.args[1])
            continue;
        Wits__IsA *edge = wire_new(self->notes.memory, is_a);
        edge->type = wire_text(symbols_text(self->words, seen[1]));
        edge->kind_of = wire_text(symbols_text(self->words, step->proved.args[1]));
        wire_append(self->notes.memory, out, classes, edge);
    }
}

static uint64_t note_rule(const rulebook *self, const known_rule *added, const proof *example,
                          uint64_t cause) {
    arena *memory = self->notes.memory;
    Wits__Note *note = NOTE(&self->notes, RULE, TOLD);
    note->origin = arena_text(memory, added->teacher);
    note->rule = wire_new(memory, learned_rule);
    note->rule->concept_name =
        wire_text(symbols_predicate_name(self->words, added->goal.predicate));
    note->rule->text = arena_text(memory, added->text);
    note->rule->origin = wire_copy(memory, &added->origin->base);
    vec_each (each, &added->learned.support.rules)
        wire_append(memory, note->rule, support, rule_text(memory, self->words, each));
    list_classes(self, added, example, note->rule);
    rulebook_describe_grounds(self, added, note->rule);
    notebook_add_cause(&self->notes, note, cause);
    return note->id;
}

static bool has_rule(const theory *rules, const rule *wanted) {
    vec_each (each, &rules->rules)
        if (rule_equal(each, wanted))
            return true;
    return false;
}

static bool leans_on(const learned_rule *self, uint32_t predicate) {
    vec_each (each, &self->support.rules)
        if (rule_mentions(each, predicate))
            return true;
    return rule_mentions(&self->general, predicate);
}

/* Two theories can mean different things by one predicate. */
static bool supports_agree(const learned_rule *general, const learned_rule *special) {
    vec_each (each, &general->support.rules)
        if (!has_rule(&special->support, each))
            return false;
    vec_each (each, &special->support.rules)
        if (leans_on(general, each->head.predicate) && !has_rule(&general->support, each))
            return false;
    return true;
}

/* If it is too costly to tell, both rules are kept, which does no harm. */
static bool covers(const learned_rule *general, const learned_rule *special) {
    bool subsumes = false;
    return supports_agree(general, special) &&
           rule_subsumes(&general->general, &special->general, &subsumes, &(error){{0}}) &&
           subsumes;
}

static bool is_replaced_by(const known_rule *old, const Wits__Origin *origin) {
    return text_equal(old->origin->theory, origin->theory) &&
           old->origin->version < origin->version;
}

bool rulebook_covers(const rulebook *self, const learned_rule *learned,
                     const Wits__Origin *origin) {
    vec_each (each, &self->rules)
        if (!is_replaced_by(each, origin) && covers(&each->learned, learned))
            return true;
    return false;
}

/* Takes `learned` and `seen`. */
static void add_rule(rulebook *self, learned_rule learned, facts seen, const proof *example,
                     const lesson_source *source) {
    known_rule added = {learned, .example = seen};
    if (rulebook_covers(self, &learned, source->origin)) {
        free_rule(&added);
        return;
    }
    arena *memory = &added.learned.support.memory;
    added.serial = self->serials++;
    added.text = rule_text(memory, self->words, &learned.general);
    added.teacher = arena_text(memory, source->teacher);
    added.origin = wire_copy(memory, &source->origin->base);
    added.goal = literal_copy(memory, &example->steps.items[0].proved);
    added.note = note_rule(self, &added, example, source->note);
    for (size_t i = self->rules.count; i-- > 0;) {
        if (!covers(&learned, &self->rules.items[i].learned))
            continue;
        known_rule narrower = forget(self, i, FORGOTTEN_AS_COVERED, added.note);
        free_rule(&narrower);
    }
    vec_push(&self->rules, added);
}

/* Any proof gives a rule that follows from the theory, so the old facts may be taken as whole. */
static void learn_again(rulebook *self, known_rule *old, const lesson_source *source) {
    enum { STEP_BUDGET = 1000000 };
    facts seen = {0};
    facts_add_from(&seen, &old->example, NULL);
    facts_add_classes(&seen, source->rules);
    model *truth = model_new(&(model_options){self->words, &seen, source->rules, self->common_sense,
                                              .step_budget = STEP_BUDGET});
    proof example = {0};
    learned_rule learned = {0};
    error ignored;
    if (proof_find(truth, &old->goal, &example, &ignored) && example.steps.count > 0 &&
        generalise(source->rules, model_dependencies(truth), &example, &learned, &ignored)) {
        add_rule(self, learned, old->example, &example, source);
        old->example = (facts){0};
    } else {
        theory_free(&learned.support);
    }
    proof_free(&example);
    model_destroy(truth);
    facts_free(&seen);
}

void rulebook_learn(rulebook *self, study *proved, const lesson_source *source) {
    const Wits__Origin *origin = source->origin;
    uint32_t index = names_add(&self->theories, origin->theory);
    vec_extend(&self->versions, (size_t)index + 1);
    self->versions.items[index] = MAX(self->versions.items[index], origin->version);
    VEC(known_rule) outdated = {0};
    for (size_t i = 0; i < self->rules.count;) {
        if (is_replaced_by(&self->rules.items[i], origin))
            vec_push(&outdated, forget(self, i, FORGOTTEN_AS_CORRECTED, source->note));
        else
            i++;
    }
    id_list subjects = {0};
    facts seen = {0};
    study_list_subjects(proved, &subjects);
    facts_add_from(&seen, &proved->recalled.known, &subjects);
    add_rule(self, proved->lesson, seen, &proved->example, source);
    proved->lesson = (learned_rule){0};
    vec_each (old, &outdated) {
        learn_again(self, old, source);
        free_rule(old);
    }
    vec_free(&outdated);
    vec_free(&subjects);
}
