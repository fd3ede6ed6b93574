#include "runner/loading/mentions.h"

#include "common/logic/encoding.h"
#include "common/logic/parse.h"
#include "common/logic/scene.h"
#include "common/yaml/read.h"
#include "scenario/events.h"
#include "scenario/measures.h"

typedef struct {
    scenario_spec *scenario;
    glossary *known;
    mention_list *out;
    names helpers; /* The predicates that `rules` defines, each paired with 0. */
    /* Of the text at hand: */
    const node *source;
    bool may_be_missing, may_be_unused;
} lister;

static void add(lister *self, used_word sought) {
    if (*sought.text)
        vec_push(self->out,
                 (mention){sought, self->source, self->may_be_missing, self->may_be_unused});
}

static void add_plain(lister *self, word_kind kind, const char *text) {
    add(self, (used_word){kind, .text = text});
}

/* What a field of the log holds, in an entry of that kind. */
static word_kind kind_in_field(const char *entry_kind, const char *field) {
    static const struct {
        const char *field;
        word_kind kind;
    } fields[] = {{"type", WORD_TYPE},     {"state", WORD_VALUE},        {"stream", WORD_STREAM},
                  {"token", WORD_TOKEN},   {"verb", WORD_VERB},          {"concept", WORD_CONCEPT},
                  {"title", WORD_TITLE},   {"task", WORD_TASK},          {"topic", WORD_TOPIC},
                  {"act", WORD_ACT},       {"cause", WORD_BOUNCE_CAUSE}, {"to", WORD_ANY},
                  {"status", WORD_NUMBER}, {"role", WORD_KINDS},         {"law", WORD_KINDS}};
    if (text_equal(field, "reason"))
        return text_equal(entry_kind, "failed") ? WORD_FAILURE : WORD_LESSON_REASON;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (text_equal(field, fields[i].field))
            return fields[i].kind;
    return WORD_NAME;
}

/* Empty for a variable, and for a number. */
static const char *atom_at(const lister *self, const literal *condition, uint32_t position) {
    term given = condition->args[position];
    return term_is_constant(given) ? symbols_text(&self->scenario->words, given) : "";
}

static void add_event(lister *self, const event_kind *event, const literal *condition) {
    add_plain(self, WORD_NUMBER, atom_at(self, condition, 0));
    for (uint32_t i = 1; i < condition->count; i++) {
        used_word sought = {kind_in_field(event->name, event->fields[i - 1]),
                            .text = atom_at(self, condition, i)};
        if (i == 2 && text_equal(event->name, "spawn"))
            sought.kind = WORD_KINDS; /* An entry, which is a group. */
        if (sought.kind == WORD_TOKEN && *atom_at(self, condition, i - 1))
            sought.scope = atom_at(self, condition, i - 1);
        if (sought.kind == WORD_TASK && term_is_constant(condition->args[i]) && !*sought.text)
            sought.text = arena_format(
                &self->scenario->memory, "%lld",
                (long long)symbols_value(&self->scenario->words, condition->args[i]).integer);
        if (sought.kind != WORD_KINDS)
            add(self, sought);
    }
}

static void add_fact(lister *self, const char *name, const literal *condition) {
    bool is_time = scene_tells_time(self->scenario->plan->clock, name, condition->count);
    add_plain(self, is_time ? WORD_NUMBER : WORD_NAME, atom_at(self, condition, 0));
    if (condition->count < 2)
        return;
    if (names_find(&self->scenario->attributes, name) != NONE)
        names_add(&self->known->attributes, name);
    bool joins_names = text_equal(name, LEADS_TO) && !self->scenario->has_own_leads_to;
    vec_each (network, &self->scenario->networks)
        joins_names |= text_equal(name, network->name);
    used_word second = {WORD_VALUE, atom_at(self, condition, 1), .scope = name};
    if (scene_has_predicate(name, 2) || joins_names)
        second = (used_word){text_equal(name, "type")    ? WORD_TYPE
                             : text_equal(name, "color") ? WORD_COLOR
                                                         : WORD_NAME,
                             .text = second.text};
    add(self, second);
}

static void add_any(lister *self, const literal *condition) {
    for (uint32_t i = 0; i < condition->count; i++)
        add_plain(self, WORD_ANY, atom_at(self, condition, i));
}

/* In an agent's query or theory, anything but a fact of the scene may be a concept. */
static void add_belief(lister *self, const literal *condition) {
    const char *name = symbols_predicate_name(&self->scenario->words, condition->predicate);
    if (condition->predicate == PREDICATE_ISA)
        return;
    self->may_be_unused = condition->count == 1;
    add_plain(self, WORD_PREDICATE,
              arena_format(&self->scenario->memory, "%s/%u", name, condition->count));
    self->may_be_unused = false;
    bool is_concept = glossary_has(self->known, (used_word){WORD_CONCEPT, .text = name});
    if (scene_has_predicate(name, condition->count) || (condition->count == 2 && !is_concept))
        add_fact(self, name, condition);
    else
        add_any(self, condition);
}

static void add_truth(lister *self, const literal *condition) {
    arena *memory = &self->scenario->memory;
    const char *name = symbols_predicate_name(&self->scenario->words, condition->predicate);
    const event_kind *event = event_kind_find(name);
    if (names_find_pair(&self->helpers, condition->predicate, 0) != NONE) {
        add_any(self, condition);
    } else if (event && event_kind_arity(event) == condition->count) {
        add_event(self, event, condition);
    } else if (condition->count == event_kind_arity(&defined_action.event)) {
        add_plain(self, WORD_EVENT, text_folded(memory, name));
        add_event(self, &defined_action.event, condition);
    } else {
        add_plain(self, WORD_PREDICATE, arena_format(memory, "%s/%u", name, condition->count));
        add_fact(self, name, condition);
    }
}

typedef enum { OF_THE_WORLD, IN_AN_EXPECTATION, IN_A_GOAL, IN_A_JOB, IN_A_THEORY } query_use;

static void add_query(lister *self, const rule *query, const node *source, query_use use) {
    self->source = source;
    for (uint32_t i = 0; i < query->body_count; i++) {
        const literal *each = &query->body[i];
        self->may_be_missing =
            use == IN_A_THEORY || (use == IN_AN_EXPECTATION && each->kind == LITERAL_POSITIVE);
        if (each->kind == LITERAL_EQUAL || each->kind == LITERAL_DIFFERENT) {
            self->may_be_unused = true; /* It may be a label of the rule's own. */
            add_any(self, each);
            self->may_be_unused = false;
        } else if (literal_has_predicate(each) &&
                   (use == IN_A_GOAL ? !theory_defines(&self->scenario->rules, each->predicate)
                                     : use >= IN_A_JOB)) {
            add_belief(self, each);
        } else if (literal_has_predicate(each)) {
            add_truth(self, each);
        }
    }
    self->may_be_missing = false;
}

static void add_helper(lister *self, const rule *helper, const node *source) {
    add_query(self, helper, source, OF_THE_WORLD);
    self->may_be_missing = true;
    for (uint32_t i = 0; i < helper->head.count; i++)
        add_plain(self, WORD_LABEL, atom_at(self, &helper->head, i));
    self->may_be_missing = false;
}

static void add_measure(lister *self, const measure_spec *measure, const node *source) {
    if (measure->query.source)
        add_query(self, &measure->query.query, measure->query.source, OF_THE_WORLD);
    self->source = source;
    if (!measure->entry_kinds || !*measure->entry_kinds)
        return;
    for (const char *const *kind = measure->entry_kinds; *kind; kind++)
        add_plain(self, WORD_EVENT, *kind);
    for (size_t i = 0; i < measure->filter_count; i++) {
        const measure_filter *filter = &measure->filters[i];
        used_word sought = {kind_in_field(*measure->entry_kinds, filter->field), .is_folded = true};
        sought.scope = sought.kind == WORD_VALUE ? STATE_ATTRIBUTE : NULL;
        bool has_either_reason = text_equal(filter->field, "reason") && measure->entry_kinds[1];
        for (size_t k = 0; !filter->entities && sought.kind != WORD_KINDS &&
                           sought.kind != WORD_NUMBER && k < filter->count;
             k++) {
            self->source = node_item(filter->source, k);
            sought.text = filter->words[k];
            add(self, has_either_reason ? (used_word){WORD_ANY, .text = sought.text} : sought);
        }
    }
}

static void add_theory(lister *self, const Wits__OwnTheory *own, const node *source) {
    theory rules = {0};
    if (own && theory_from_wire(&rules, &self->scenario->words, own->theory, &(logic_fault){0})) {
        vec_each (each, &rules.rules)
            add_query(self, each, node_get(source, "rules"), IN_A_THEORY);
    }
    theory_free(&rules);
}

static void add_job(lister *self, const Wits__Job *job) {
    add_plain(self, WORD_TYPE, job->place_type);
    for (size_t i = 0; i < job->n_steps; i++) {
        const Wits__Step *step = job->steps[i];
        if (text_is_among(step->verb, WORDS("get", "ask")))
            add_plain(self, WORD_TYPE, *step->text ? step->text : step->target);
    }
}

static void add_task(lister *self, const Wits__Task *task, const node *source) {
    self->source = source;
    if (task->kind_case == WITS__TASK__KIND_TEACH)
        add_plain(self, WORD_PREDICATE,
                  arena_format(&self->scenario->memory, "%s/%zu", task->teach->goal->predicate,
                               task->teach->goal->n_terms));
    if (task->kind_case == WITS__TASK__KIND_REVISE)
        add_theory(self, task->revise, node_get(source, "revise"));
    if (task->kind_case == WITS__TASK__KIND_JOB)
        add_job(self, task->job);
}

static void add_cohort(lister *self, const cohort_spec *cohort) {
    const Wits__Profile *profile = cohort->seats->profile;
    add_theory(self, profile->theory, node_get(cohort->source, "theory"));

    for (size_t i = 0; i < profile->temperament->n_needs; i++) {
        self->source = node_item(node_get(cohort->source, "needs"), i);
        add_plain(self, WORD_TYPE, profile->temperament->needs[i]->among);
    }
    for (size_t i = 0; i < profile->n_rewards; i++) {
        self->source = node_item(node_get(cohort->source, "rewards"), i);
        add_plain(self, WORD_VERB, profile->rewards[i]->verb);
        add_plain(self, WORD_TYPE, profile->rewards[i]->type);
    }
}

static void add_key(lister *self, const object_spec *locked) {
    if (!locked->key || scenario_find(self->scenario, locked->key).kind == AN_OBJECT ||
        scenario_may_make(self->scenario, locked->key))
        return;
    self->source = node_get(locked->properties, "key");
    add_plain(self, WORD_KEY, text_folded(&self->scenario->memory, locked->key));
}

void mentions_list(scenario_spec *scenario, glossary *known, mention_list *out) {
    lister self = {scenario, known, .out = out};
    vec_each (helper, &scenario->rules.rules)
        names_add_pair(&self.helpers, helper->head.predicate, 0);
    self.may_be_unused = true;
    vec_each (each, &scenario->sensations) {
        self.source = each->source;
        add_plain(&self, WORD_STREAM, each->is_given ? "" : each->wire->stream);
        add(&self, (used_word){WORD_TOKEN, each->is_given ? "" : each->wire->token,
                               .scope = each->wire->stream});
    }
    self.may_be_unused = false;
    vec_each (action, &scenario->actions)
        add_query(&self, &action->condition, node_get(action->source, "when"), OF_THE_WORLD);
    vec_each (law, &scenario->laws)
        add_query(&self, &law->condition, node_get(law->source, "when"), OF_THE_WORLD);
    add_query(&self, &scenario->until.query, scenario->until.source, OF_THE_WORLD);
    vec_each (object, &scenario->objects)
        add_key(&self, object);
    vec_each (made, &scenario->prototypes)
        add_key(&self, made);
    for (size_t i = 0; i < scenario->rules.rules.count; i++)
        add_helper(&self, &scenario->rules.rules.items[i], scenario->rule_sources.items[i]);
    vec_each (type, &scenario->sought_types) {
        self.source = *type;
        add_plain(&self, WORD_TYPE, text_folded(&scenario->memory, (*type)->text));
    }
    vec_each (cohort, &scenario->cohorts)
        add_cohort(&self, cohort);
    vec_each (each, &scenario->tasks)
        add_task(&self, each->task, each->source);
    vec_each (each, &scenario->job_queries)
        add_query(&self, &each->query, each->source, IN_A_JOB);
    vec_each (each, &scenario->goals)
        add_query(&self, &each->query, each->source, IN_A_GOAL);
    vec_each (expected, &scenario->expectations)
        add_query(&self, &expected->query, expected->source, IN_AN_EXPECTATION);
    vec_each (measure, &scenario->measures)
        add_measure(&self, measure, node_get(node_get(scenario->root, "measures"), measure->name));
    names_free(&self.helpers);
}
