#include "runner/loading/warnings.h"

#include "common/base/output.h"
#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/loading/word_senses.h"
#include "scenario/measures.h"

typedef struct {
    commonsense *sense;
    names *warnings;
    names warned;
} type_checker;

static void check_type(type_checker *self, const node *entry, kind type) {
    kind_entry known = commonsense_kind(self->sense, type);
    uint32_t count = names_count(&self->warned);
    if (known.origin < KIND_BY_HEAD_WORD || names_add(&self->warned, known.name) < count)
        return;
    error warning;
    node_explain(node_get(entry, "type") ? node_get(entry, "type") : entry, &warning,
                 "warning: no source says what \"%s\" is", known.name);
    if (known.origin == KIND_BY_HEAD_WORD)
        error_append(&warning, ", so it is taken for a kind of \"%s\"", known.word);
    error_append(&warning, "; to say what it is, add it under `types`");
    names_add(self->warnings, warning.message);
}

static void warn_of_unknown_types(const loaded_scenario *loaded, names *warnings) {
    scenario_spec *scenario = loaded->scenario;
    type_checker checker = {loaded->knowledge.sense, .warnings = warnings};
    vec_each (place, &scenario->places)
        if (place->copy == 0)
            check_type(&checker, place->source, commonsense_place(checker.sense, place->type));
    vec_each (object, &scenario->objects)
        if (object == scenario->objects.items || object->source != object[-1].source)
            check_type(&checker, object->source, commonsense_thing(checker.sense, object->type));
    const node *types = node_get(scenario->root, "types");
    for (size_t i = 0; types && i < types->count; i++) {
        const node *lists[] = {node_get(types->values[i], "is a"),
                               node_get(types->values[i], "found in")};
        for (size_t k = 0; k < COUNT_OF(lists); k++)
            for (size_t item = 0; item < node_item_count(lists[k]); item++)
                check_type(&checker, node_item(lists[k], item),
                           commonsense_thing(checker.sense, node_item(lists[k], item)->text));
    }
    names_free(&checker.warned);
}

static void check_measured_types(const loaded_scenario *loaded, const measure_filter *filter,
                                 names *warnings) {
    taxonomy classes = commonsense_taxonomy(loaded->knowledge.sense);
    const scenario_spec *scenario = loaded->scenario;
    for (size_t i = 0; i < filter->count; i++) {
        suggestion hint = {.typed = filter->words[i]};
        bool is_there = false;
        vec_each (made, &scenario->prototypes)
            is_there |= text_equal(made->type, hint.typed) ||
                        classes.is_a(classes.context, made->type, hint.typed);
        vec_each (cohort, &scenario->cohorts)
            is_there |= text_equal(cohort->type, hint.typed) ||
                        classes.is_a(classes.context, cohort->type, hint.typed);
        const char *previous = NULL; /* Copies share it. */
        for (size_t k = 0; !is_there && k < scenario->objects.count + scenario->places.count; k++) {
            const char *type = k < scenario->objects.count
                                   ? scenario->objects.items[k].type
                                   : scenario->places.items[k - scenario->objects.count].type;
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
        names_add(warnings, warning.message);
    }
}

void warnings_gather(const word_check *checked, names *warnings) {
    const loaded_scenario *loaded = checked->loaded;
    if (knowledge_is_dated(loaded->knowledge.base))
        names_add(warnings,
                  "warning: Wits 0.1.0 built this knowledge base, so agents reason as they "
                  "did then; for a new run, build it again");
    warn_of_unknown_types(loaded, warnings);
    vec_each (warning, &checked->warnings.entries)
        names_add(warnings, warning->text);
    vec_each (measure, &loaded->scenario->measures)
        for (size_t i = 0; i < measure->filter_count; i++)
            if (text_equal(measure->filters[i].field, "type"))
                check_measured_types(loaded, &measure->filters[i], warnings);
}

void warnings_print(const names *warnings) {
    vec_each (warning, &warnings->entries)
        print_line(stderr, "%s", warning->text);
}

void warnings_print_open_senses(const loaded_scenario *loaded) {
    names lines = {0};
    word_senses_list_open(loaded->scenario, loaded->knowledge.base, &lines);
    warnings_print(&lines);
    names_free(&lines);
}

bool scenario_vet(const loaded_scenario *loaded, word_check *words, error *err) {
    if (!word_check_begin(words, loaded, err))
        return false;
    names warnings = {0};
    warnings_gather(words, &warnings);
    warnings_print(&warnings);
    names_free(&warnings);
    return true;
}
