#include "cli/loading/warnings.h"

#include "cli/output.h"
#include "common/logic/parse.h"
#include "common/text.h"
#include "common/tree/read.h"
#include "world/scenario/measures.h"

typedef struct {
    commonsense *sense;
    names warned;
} type_checker;

static void check_type(type_checker *self, const node *entry, kind type) {
    kind_entry known = commonsense_kind(self->sense, type);
    uint32_t count = names_count(&self->warned);
    if (known.standing < KIND_BY_HEAD_WORD || names_add(&self->warned, known.name) < count)
        return;
    error warning;
    node_explain(node_get(entry, "type") ? node_get(entry, "type") : entry, &warning,
                 "warning: no source says what \"%s\" is", known.name);
    if (known.standing == KIND_BY_HEAD_WORD)
        error_append(&warning, ", so it is taken for a kind of \"%s\"", known.word);
    print_line(stderr, "%s; to say what it is, add it under `types`", warning.message);
}

static void check_job(type_checker *self, scenario *plan, const node *source,
                      const Wits__Job *job) {
    if (*job->place_type)
        check_type(self, source, commonsense_place(self->sense, job->place_type));
    for (size_t i = 0; i < job->n_steps; i++)
        if (text_equal(job->steps[i]->verb, "get"))
            check_type(self, source, commonsense_thing(self->sense, job->steps[i]->target));
    rule query = {0};
    if (*job->query)
        query_parse(&query, &plan->memory, &plan->words, job->query, NULL, 0, &(logic_fault){0});
    for (uint32_t i = 0; i < query.body_count; i++)
        if (query.body[i].predicate == PREDICATE_TYPE && term_is_constant(query.body[i].args[1]))
            check_type(
                self, source,
                commonsense_thing(self->sense, symbols_text(&plan->words, query.body[i].args[1])));
}

static void warn_of_unknown_types(const loaded_scenario *loaded) {
    scenario *plan = loaded->plan;
    type_checker checker = {.sense = loaded->knowledge.sense};
    vec_each (place, &plan->places)
        if (place->copy == 0)
            check_type(&checker, place->source, commonsense_place(checker.sense, place->type));
    vec_each (object, &plan->objects)
        if (object == plan->objects.items || object->source != object[-1].source)
            check_type(&checker, object->source, commonsense_thing(checker.sense, object->type));
    const node *types = node_get(plan->root, "types");
    for (size_t i = 0; types && i < types->count; i++) {
        const node *lists[] = {node_get(types->values[i], "is a"),
                               node_get(types->values[i], "found in")};
        for (size_t k = 0; k < COUNT_OF(lists); k++)
            for (size_t item = 0; item < node_item_count(lists[k]); item++)
                check_type(&checker, node_item(lists[k], item),
                           commonsense_thing(checker.sense, node_item(lists[k], item)->text));
    }
    vec_each (cohort, &plan->cohorts) {
        const Wits__Profile *profile = cohort->seats->profile;
        for (size_t i = 0; i < profile->temperament->n_needs; i++)
            if (*profile->temperament->needs[i]->among)
                check_type(&checker, node_item(node_get(cohort->source, "needs"), i),
                           commonsense_thing(checker.sense, profile->temperament->needs[i]->among));
        const node *tasks = node_get(cohort->source, "tasks");
        for (size_t i = 0; i < node_item_count(tasks); i++) {
            const Wits__Task *task = profile->tasks[i];
            const node *source = node_item(tasks, i);
            if (task->kind_case == WITS__TASK__KIND_FETCH)
                check_type(&checker, source, commonsense_thing(checker.sense, task->fetch));
            for (size_t k = 0; task->kind_case == WITS__TASK__KIND_FIND && k < task->find->n_types;
                 k++)
                check_type(&checker, source,
                           commonsense_thing(checker.sense, task->find->types[k]));
            if (task->kind_case == WITS__TASK__KIND_JOB)
                check_job(&checker, plan, source, task->job);
        }
    }
    names_free(&checker.warned);
}

static void warn_of_absent_sensations(const scenario *plan) {
    vec_each (absent, &plan->sensations) {
        if (absent->is_given)
            continue;
        arena memory = {0};
        suggestion hint = {
            .typed = arena_format(&memory, "%s: %s", absent->wire->stream, absent->wire->token)};
        vec_each (other, &plan->sensations)
            if (other->is_given && (text_equal(other->wire->stream, absent->wire->stream) ||
                                    text_equal(other->wire->token, absent->wire->token)))
                suggestion_consider(&hint, arena_format(&memory, "%s: %s", other->wire->stream,
                                                        other->wire->token));
        error warning;
        node_explain(absent->source, &warning, "warning: no object or body gives \"%s\"",
                     hint.typed);
        suggestion_explain(&hint, &warning, "add it to one, or remove it here");
        print_line(stderr, "%s", warning.message);
        arena_free(&memory);
    }
}

static void list_heads(const Wits__OwnTheory *own, arena *memory, names *defined) {
    for (size_t i = 0; own && i < own->theory->n_rules; i++) {
        const Wits__Literal *head = own->theory->rules[i]->head;
        names_add(defined, arena_format(memory, "%s/%zu", head->predicate, head->n_terms));
    }
}

static void check_concepts(const Wits__Task *task, const node *source, arena *memory,
                           const names *defined) {
    for (size_t i = 0; i < task->n_concepts; i++) {
        suggestion hint = {.typed = arena_format(memory, "%s/%u", task->concepts[i]->name,
                                                 task->concepts[i]->arity)};
        if (names_find(defined, hint.typed) != NONE)
            continue;
        vec_each (known, &defined->entries)
            suggestion_consider(&hint, known->text);
        error warning;
        node_explain(source, &warning, "warning: %s is no attribute, and no theory here defines it",
                     hint.typed);
        suggestion_explain(&hint, &warning, "the task waits until someone teaches it");
        print_line(stderr, "%s", warning.message);
    }
}

static void check_measured_concepts(const measure_filter *filter, arena *memory,
                                    const names *defined) {
    for (size_t i = 0; i < filter->count; i++) {
        suggestion hint = {.typed = filter->words[i]};
        bool is_defined = false;
        vec_each (known, &defined->entries) {
            const char *name = arena_text_part(memory, known->text, strcspn(known->text, "/"));
            is_defined |= text_equal(text_folded(memory, name), hint.typed);
            suggestion_consider(&hint, name);
        }
        if (is_defined)
            continue;
        error warning;
        node_explain(node_item(filter->source, i), &warning, "warning: no theory here defines %s",
                     node_item(filter->source, i)->text);
        suggestion_explain(&hint, &warning, "name the head of a rule that is taught");
        print_line(stderr, "%s", warning.message);
    }
}

static void warn_of_unknown_concepts(scenario *plan) {
    names defined = {0};
    vec_each (cohort, &plan->cohorts) {
        const Wits__Profile *profile = cohort->seats->profile;
        list_heads(profile->theory, &plan->memory, &defined);
        for (size_t i = 0; i < profile->n_tasks; i++)
            if (profile->tasks[i]->kind_case == WITS__TASK__KIND_REVISE)
                list_heads(profile->tasks[i]->revise, &plan->memory, &defined);
    }
    vec_each (cohort, &plan->cohorts) {
        const Wits__Profile *profile = cohort->seats->profile;
        const node *tasks = node_get(cohort->source, "tasks");
        for (size_t i = 0; i < node_item_count(tasks); i++)
            check_concepts(profile->tasks[i], node_item(tasks, i), &plan->memory, &defined);
    }
    vec_each (measure, &plan->measures)
        for (size_t i = 0; i < measure->filter_count; i++)
            if (text_equal(measure->filters[i].field, "concept"))
                check_measured_concepts(&measure->filters[i], &plan->memory, &defined);
    names_free(&defined);
}

static void check_measured_types(const loaded_scenario *loaded, const measure_filter *filter) {
    taxonomy classes = commonsense_taxonomy(loaded->knowledge.sense);
    const scenario *plan = loaded->plan;
    for (size_t i = 0; i < filter->count; i++) {
        suggestion hint = {.typed = filter->words[i]};
        bool is_there = false;
        const char *previous = NULL; /* Copies share it. */
        for (size_t k = 0; !is_there && k < plan->objects.count + plan->places.count; k++) {
            const char *type = k < plan->objects.count
                                   ? plan->objects.items[k].type
                                   : plan->places.items[k - plan->objects.count].type;
            if (type == previous)
                continue;
            previous = type;
            is_there =
                text_equal(type, hint.typed) || classes.is_a(classes.context, type, hint.typed);
            suggestion_consider(&hint, type);
        }
        if (is_there)
            continue;
        error warning;
        node_explain(node_item(filter->source, i), &warning,
                     "warning: nothing here is of the type \"%s\"", hint.typed);
        suggestion_explain(&hint, &warning, "write it as an object does, or name a class of it");
        print_line(stderr, "%s", warning.message);
    }
}

static void warn_of_absent_types(const loaded_scenario *loaded) {
    vec_each (measure, &loaded->plan->measures)
        for (size_t i = 0; i < measure->filter_count; i++)
            if (text_equal(measure->filters[i].field, "type"))
                check_measured_types(loaded, &measure->filters[i]);
}

void warnings_print(const loaded_scenario *loaded, bool inherits_minds) {
    warn_of_unknown_types(loaded);
    if (!inherits_minds)
        warn_of_unknown_concepts(loaded->plan);
    warn_of_absent_sensations(loaded->plan);
    warn_of_absent_types(loaded);
}
