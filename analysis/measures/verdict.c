#include "analysis/measures/verdict.h"

#include "common/base/text.h"
#include "common/logic/model.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"
#include "scenario/events.h"
#include "scenario/measures.h"
#include <inttypes.h>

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

static void add_query(verdict *self, const rule *query) {
    for (size_t i = 0; self->queries.count == 0 && i < self->scenario->rules.rules.count; i++)
        note_kinds(self, &self->scenario->rules.rules.items[i]);
    vec_push(&self->queries, query);
    note_kinds(self, query);
}

void verdict_init(verdict *self, const scenario_spec *scenario, taxonomy common_sense) {
    *self = (verdict){scenario, common_sense, .known = fact_base_new(scenario, common_sense)};
    vec_each (expected, &scenario->expectations) {
        add_query(self, &expected->query);
        fact_base_want(self->known, &expected->query);
    }
}

void verdict_free(verdict *self) {
    reenactment_destroy(self->again);
    fact_base_destroy(self->known);
    vec_free(&self->queries);
    names_free(&self->kinds);
}

standing_query *verdict_watch(verdict *self, const rule *query) {
    add_query(self, query);
    standing_query *watched = fact_base_watch(self->known, query);
    if (!self->again && !self->scenario->outside_world.command &&
        fact_base_needs_state(self->known, watched))
        self->again = reenactment_new(self->scenario, self->common_sense);
    return watched;
}

static void follow_world(verdict *self, const Wits__Record *record) {
    if (*self->fault.message)
        return;
    if (!reenactment_take(self->again, record)) {
        error_set(&self->fault,
                  "from tick %" PRIu64 ", the world does not come out as the journal has it",
                  self->again->past.tick);
        self->has_state = false;
    } else if (self->again->batch && !self->has_state) {
        world_attach(self->again->truth, self->known);
        self->has_state = true;
    }
}

static void add_last_state(verdict *self, const Wits__State *part) {
    if (!self->has_state)
        fact_base_put_cells(self->known);
    self->has_state = true;
    for (size_t i = 0; i < part->n_things; i++)
        fact_base_put(self->known, part->things[i]);
    for (size_t i = 0; i < part->n_ties; i++)
        fact_base_set_tie(self->known, part->ties[i]->by, part->ties[i]->agent, part->ties[i]->to,
                          true);
}

void verdict_add_record(verdict *self, const Wits__Record *record) {
    if (self->again)
        follow_world(self, record);
    else if (record->kind_case == WITS__RECORD__KIND_BATCH)
        fact_base_set_tick(self->known, record->batch->tick);
    else if (record->kind_case == WITS__RECORD__KIND_STATE && self->queries.count > 0)
        add_last_state(self, record->state);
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
    const symbols *words = fact_base_words(self->known);
    term guessed = args[TYPE_AT];
    for (uint32_t i = 0; i < query->body_count; i++) {
        if (query->body[i].predicate != predicate ||
            !term_is_constant(query->body[i].args[TYPE_AT]))
            continue;
        args[TYPE_AT] = query->body[i].args[TYPE_AT];
        if (self->common_sense.is_a(self->common_sense.context, symbols_text(words, guessed),
                                    symbols_text(words, args[TYPE_AT])))
            fact_base_add_event(self->known, predicate, args);
    }
    args[TYPE_AT] = guessed;
}

/* One fact for each sensation that starts. */
static void add_sensations(verdict *self, const Wits__Sensing *sensing, uint32_t predicate,
                           term *args) {
    for (size_t i = 0; i < sensing->n_started; i++) {
        args[2] = symbols_atom(fact_base_words(self->known), sensing->started[i]->stream);
        args[3] = symbols_atom(fact_base_words(self->known), sensing->started[i]->token);
        fact_base_add_event(self->known, predicate, args);
    }
}

void verdict_add_entry(verdict *self, const story_entry *entry) {
    if (names_find(&self->kinds, entry->kind) == NONE || entry->incident ||
        !entry_is_notable(entry))
        return;
    symbols *words = fact_base_words(self->known);
    const event_kind *shape =
        event_kind_find(entry->kind) ? event_kind_find(entry->kind) : &defined_action.event;
    uint32_t arity = event_kind_arity(shape);
    arena memory = {0};
    uint32_t predicate = fact_base_predicate(self->known, text_joined(&memory, entry->kind), arity);
    arena_free(&memory);
    if (predicate == NONE)
        return;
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
        fact_base_add_event(self->known, predicate, args);
    }
    if (text_equal(entry->kind, "classify")) {
        vec_each (query, &self->queries)
            add_synonyms(self, *query, predicate, args);
    }
    json_decref(fields);
}

/* The first condition at which the query has no solution left. */
static const literal *find_hitch(model *truth, const rule *query, term *bindings,
                                 uint32_t *number) {
    const literal *end = rule_end(query);
    const literal *each = query->body;
    for (*number = 1;
         literal_next(each) < end &&
         model_holds(truth, query->body, (uint32_t)(literal_next(each) - query->body), bindings);
         ++*number)
        each = literal_next(each);
    return each;
}

bool verdict_is_met(verdict *self, const query_spec *expected, error *why) {
    if (*self->fault.message)
        return node_fail(expected->source, why, "cannot judge %s: %s", expected->text,
                         self->fault.message);
    const rule *query = &expected->query;
    model *truth = fact_base_model(self->known);
    term *bindings = rule_new_bindings(query);
    bool met = model_holds(truth, query->body, query->body_count, bindings);
    error cause;
    if (!model_is_sound(truth, &cause)) {
        met =
            node_fail(expected->source, why, "cannot judge %s: %s", expected->text, cause.message);
    } else if (!met) {
        uint32_t number;
        buffer condition = {0};
        print_literal(&condition, fact_base_words(self->known),
                      find_hitch(truth, query, bindings, &number), bindings);
        node_explain(expected->source, why, "not met: %s", expected->text);
        if (literal_next(query->body) < rule_end(query))
            error_append(why, " (it fails at condition %u, %s)", number, buffer_text(&condition));
        vec_free(&condition);
    }
    free(bindings);
    return met;
}
