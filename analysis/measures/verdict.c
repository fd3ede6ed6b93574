#include "analysis/measures/verdict.h"

#include "common/base/text.h"
#include "common/logic/model.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "scenario/events.h"
#include "scenario/measures.h"

static void note_kinds(verdict *self, const rule *query) {
    arena memory = {0};
    for (uint32_t i = 0; i < query->body_count; i++) {
        if (!literal_has_predicate(&query->body[i]))
            continue;
        const char *name = symbols_predicate_name(&self->scenario->words, query->body[i].predicate);
        names_add(&self->kinds, event_kind_find(name) ? name : text_folded(&memory, name));
    }
    arena_free(&memory);
}

void verdict_init(verdict *self, scenario_spec *scenario, taxonomy common_sense) {
    *self = (verdict){scenario, .common_sense = common_sense};
    vec_each (expected, &scenario->expectations)
        vec_push(&self->queries, &expected->query);
    vec_each (measure, &scenario->measures)
        if (measure->kind == MEASURE_SOLUTIONS)
            vec_push(&self->queries, &measure->query.query);
    if (self->queries.count == 0)
        return;
    vec_each (query, &self->queries)
        note_kinds(self, *query);
    vec_each (helper, &scenario->rules.rules)
        note_kinds(self, helper);
}

void verdict_free(verdict *self) {
    vec_free(&self->queries);
    names_free(&self->kinds);
    facts_free(&self->known);
}

static term term_for(symbols *words, const json_t *value) {
    if (json_is_integer(value))
        return symbols_add(words,
                           (constant){CONSTANT_INTEGER, .integer = json_integer_value(value)});
    return symbols_atom(words, json_is_string(value) ? json_string_value(value) : "");
}

/* A guess also counts under any other name for the same type. */
static void add_synonyms(verdict *self, const rule *query, uint32_t predicate, term *args) {
    enum { TYPE_AT = 3 };
    const symbols *words = &self->scenario->words;
    term guessed = args[TYPE_AT];
    for (uint32_t i = 0; i < query->body_count; i++) {
        if (query->body[i].predicate != predicate ||
            !term_is_constant(query->body[i].args[TYPE_AT]))
            continue;
        args[TYPE_AT] = query->body[i].args[TYPE_AT];
        if (self->common_sense.is_a(self->common_sense.context, symbols_text(words, guessed),
                                    symbols_text(words, args[TYPE_AT])))
            facts_add(&self->known, predicate, args, TYPE_AT + 1);
    }
    args[TYPE_AT] = guessed;
}

/* One fact for each sensation that starts. */
static void add_sensations(verdict *self, const Wits__Sensing *sensing, uint32_t predicate,
                           term *args) {
    for (size_t i = 0; i < sensing->n_started; i++) {
        args[2] = symbols_atom(&self->scenario->words, sensing->started[i]->stream);
        args[3] = symbols_atom(&self->scenario->words, sensing->started[i]->token);
        facts_add(&self->known, predicate, args, 4);
    }
}

void verdict_add_entry(verdict *self, const story_entry *entry) {
    if (names_find(&self->kinds, entry->kind) == NONE || entry->incident ||
        !entry_is_notable(entry))
        return;
    symbols *words = &self->scenario->words;
    const event_kind *shape =
        event_kind_find(entry->kind) ? event_kind_find(entry->kind) : &defined_action.event;
    uint32_t arity = event_kind_arity(shape);
    arena memory = {0};
    uint32_t predicate = symbols_predicate_named(words, text_joined(&memory, entry->kind), arity);
    json_t *fields = entry_outline_to_json(entry);
    term args[COUNT_OF(shape->fields)] = {term_for(words, json_object_get(fields, "tick"))};
    for (uint32_t i = 1; i < arity; i++)
        args[i] = term_for(words, json_object_get(fields, shape->fields[i - 1]));
    /* Only the last field can be one. */
    const json_t *list = json_object_get(fields, shape->fields[arity - 2]);
    const Wits__Sensing *sensing = entry->event ? entry->event->sensing : NULL;
    if (sensing)
        add_sensations(self, sensing, predicate, args);
    for (size_t i = 0; !sensing && i < MAX(json_array_size(list), 1); i++) {
        if (json_array_size(list) > 0)
            args[arity - 1] = term_for(words, json_array_get(list, i));
        facts_add(&self->known, predicate, args, arity);
    }
    if (text_equal(entry->kind, "classify")) {
        vec_each (query, &self->queries)
            add_synonyms(self, *query, predicate, args);
    }
    json_decref(fields);
    arena_free(&memory);
}

void verdict_add_thing(verdict *self, const Wits__Thing *thing) {
    if (self->queries.count > 0)
        scene_add_thing(&self->known, &self->scenario->words, thing);
}

static model *new_model(verdict *self) {
    return model_new(&(model_options){&self->scenario->words, &self->known, &self->scenario->rules,
                                      .common_sense = self->common_sense});
}

bool verdict_count(verdict *self, const query_spec *counted, uint64_t *out, error *err) {
    model *truth = new_model(self);
    term *bindings = rule_new_bindings(&counted->query);
    facts solutions = {0};
    model_collect(truth, &counted->query, bindings, &solutions);
    *out = solutions.count;
    error cause;
    bool is_sound =
        model_is_sound(truth, &cause) ||
        node_fail(counted->source, err, "cannot count %s: %s", counted->text, cause.message);
    facts_free(&solutions);
    free(bindings);
    model_destroy(truth);
    return is_sound;
}

bool verdict_is_met(verdict *self, const query_spec *expected, error *why) {
    const rule *query = &expected->query;
    model *truth = new_model(self);
    term *bindings = rule_new_bindings(query);
    bool met = model_holds(truth, query->body, query->body_count, bindings);
    error cause;
    if (!model_is_sound(truth, &cause)) {
        node_explain(expected->source, why, "cannot judge %s: %s", expected->text, cause.message);
    } else if (!met) {
        uint32_t solvable = 0;
        while (solvable + 1 < query->body_count &&
               model_holds(truth, query->body, solvable + 1, bindings))
            solvable++;
        node_explain(expected->source, why, "not met: %s", expected->text);
        buffer condition = {0};
        print_literal(&condition, &self->scenario->words, &query->body[solvable], bindings);
        if (query->body_count > 1)
            error_append(why, " (it fails at condition %u, %s)", solvable + 1,
                         buffer_text(&condition));
        vec_free(&condition);
    }
    free(bindings);
    model_destroy(truth);
    return met;
}
