/* Explanation-based learning. */
#include "agents/minds/teaching/diagnosis.h"
#include "agents/minds/teaching/generalise.h"
#include "common/logic/encoding.h"
#include "common/logic/print.h"
#include "language.h"

struct wits_rule {
    wits_knowledge *knowledge; /* May be NULL. */
    symbols words;
    learned_rule learned;
    const char *text;
};

/* What a rule is learned from. */
typedef struct {
    arena memory;
    theory rules;
    facts stated;
    literal example;
} material;

static model *model_of(const wits_rule *self, symbols *words, const theory *rules, facts *stated) {
    facts_add_classes(stated, rules);
    model_options options = {words, stated, .rules = rules};
    if (self->knowledge)
        options.common_sense = commonsense_taxonomy(knowledge_sense_of(self->knowledge));
    return model_new(&options);
}

/* The theory is taken as a learner takes it, so its own facts travel with the rule. */
static bool read_material(material *out, symbols *words, const char *theory_text,
                          const char *facts_text, const char *example, error *err) {
    if (!check_text(theory_text, "the theory", err) || !check_text(facts_text, "the facts", err) ||
        !check_text(example, "the example", err))
        return false;
    logic_fault fault;
    const Wits__Theory *sent = read_theory_text(&out->memory, theory_text, err);
    return sent &&
           (theory_from_wire(&out->rules, words, sent, &fault) ||
            fail(err, "theory: %s", fault.cause.message)) &&
           read_facts_text(&out->stated, words, facts_text, err) &&
           read_example_text(&out->example, &out->memory, words, example, err);
}

static wits_status explain_failure(model *truth, const literal *example, error *err) {
    diagnosis why = {0};
    bool diagnosed = diagnose(truth, example, &(id_list){0}, &why, err);
    if (diagnosed)
        error_set(err, "no explanation of %s",
                  literal_text(&why.memory, model_options_of(truth)->words, example));
    for (size_t i = 0; diagnosed && i < why.failed.count; i++)
        error_append(err, "%s%s", i ? "; " : ": ", why.failed.items[i].text);
    diagnosis_free(&why);
    return diagnosed ? WITS_NO_EXPLANATION : WITS_BAD_INPUT;
}

static wits_status learn_from(wits_rule *self, material *given, error *err) {
    model *truth = model_of(self, &self->words, &given->rules, &given->stated);
    proof found = {0};
    wits_status status = WITS_BAD_INPUT;
    bool searched = proof_find(truth, &given->example, &found, err);
    if (searched && found.steps.count == 0)
        status = explain_failure(truth, &given->example, err);
    else if (searched &&
             generalise(&given->rules, model_dependencies(truth), &found, &self->learned, err))
        status = WITS_OK;
    proof_free(&found);
    model_destroy(truth);
    return status;
}

wits_rule *wits_rule_learn(wits_knowledge *knowledge, const char *theory_text,
                           const char *facts_text, const char *example, wits_error *err) {
    error cause;
    material given = {0};
    wits_rule *self = memory_new(1, sizeof *self);
    self->knowledge = knowledge_hold(knowledge);
    symbols_init(&self->words);
    wits_status status =
        read_material(&given, &self->words, theory_text, facts_text, example, &cause)
            ? learn_from(self, &given, &cause)
            : WITS_BAD_INPUT;
    facts_free(&given.stated);
    theory_free(&given.rules);
    arena_free(&given.memory);
    if (!conclude_as(status, status == WITS_OK, &cause, err)) {
        wits_rule_free(self);
        return NULL;
    }
    self->text = rule_text(&self->learned.support.memory, &self->words, &self->learned.general);
    return self;
}

void wits_rule_free(wits_rule *self) {
    if (!self)
        return;
    theory_free(&self->learned.support);
    symbols_free(&self->words);
    wits_knowledge_free(self->knowledge);
    free(self);
}

const char *wits_rule_text(const wits_rule *self) {
    return self ? self->text : "";
}

static names copy_of(const names *original) {
    names copy = {0};
    vec_each (entry, &original->entries)
        names_add_bytes(&copy, entry->text, entry->length);
    return copy;
}

wits_matches *wits_rule_match(const wits_rule *self, const char *facts_text, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the rule", &cause) &&
                      check_text(facts_text, "the facts", &cause),
                  &cause, err))
        return NULL;
    /* The facts' words go into a copy, so that matching on every frame does not grow the rule. */
    symbols words = {copy_of(&self->words.constants), copy_of(&self->words.predicates)};
    facts stated = {0};
    wits_matches *result = NULL;
    bool well = read_facts_text(&stated, &words, facts_text, &cause);
    if (well) {
        model *truth = model_of(self, &words, &self->learned.support, &stated);
        result = collect_matches(truth, &self->learned.general);
        well = model_is_sound(truth, &cause);
        model_destroy(truth);
    }
    facts_free(&stated);
    symbols_free(&words);
    if (conclude(well, &cause, err))
        return result;
    wits_free(result);
    return NULL;
}
