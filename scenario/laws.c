/* `laws` and `until`: what the world judges by itself, on every tick. */
#include <stdlib.h>

#include "common/logic/parse.h"
#include "scenario/reader.h"

enum { MAX_LAWS = 1000 };

static bool read_for_each(reader *self, const node *list, law_spec *out) {
    const literal *head = &out->condition.head;
    for (size_t i = 0; i < node_item_count(list); i++) {
        const node *name = node_item(list, i);
        uint32_t variable = variable_named(&out->condition, name);
        uint32_t column = 0;
        while (column < head->count &&
               (variable == NONE || head->args[column] != term_variable(variable)))
            column++;
        if (column == head->count)
            return node_fail(name, self->err,
                             "`when` has no named variable \"%.80s\"; write one of its variables "
                             "here, or several as [A, B]",
                             name->text);
        arena_append(self->memory, out->each, out->each_count, column);
    }
    return true;
}

static bool read_law(reader *self, const node *name, const node *entry) {
    law_spec law = {.condition.head.predicate = NONE, .source = entry};
    const node *when = node_get(entry, "when");
    const node *effects;
    /* It comes first, as YAML cuts a query at its commas and takes the pieces for keys. */
    if ((when && !read_query(self, when, NULL, 0, &law.condition)) ||
        !node_name(name, &law.name, self->err) || !keys_check(KEYS_OF_LAW, entry, self->err) ||
        !keys_fill(self, KEYS_OF_LAW, entry, &law) ||
        !read_for_each(self, node_get(entry, "for each"), &law) ||
        !node_require(entry, "effects", "[{set: X, to: {color: red}}]", &effects, self->err) ||
        !read_effects(self, effects, (effect_scope){&law.condition, true}, &law.effects))
        return false;
    vec_push(&self->out->laws, law);
    return self->out->laws.count <= MAX_LAWS ||
           node_fail(name, self->err, "a scenario has at most %d laws; join some", MAX_LAWS);
}

bool read_laws(reader *self, const node *laws) {
    if (!node_check_map(laws, "laws by name", self->err))
        return false;
    for (size_t i = 0; laws && i < laws->count; i++) {
        bool is_struck_out =
            node_is_empty(laws->values[i]) && *laws->values[i]->text; /* With `~`. */
        if (!is_struck_out && !read_law(self, laws->keys[i], laws->values[i]))
            return false;
    }
    return true;
}

static void mark_mentioned(const rule *query, bool *used) {
    for (uint32_t i = 0; i < query->body_count; i++)
        if (literal_has_predicate(&query->body[i]))
            used[query->body[i].predicate] = true;
}

void scenario_mark_predicates(const scenario_spec *self, const rule *query, bool *used) {
    dependencies graph;
    dependencies_init(&graph, &self->rules, &self->words);
    bool *needed = memory_new(self->rules.rules.count, sizeof *needed);
    mark_mentioned(query, used);
    for (uint32_t i = 0; i < query->body_count; i++)
        dependencies_mark_rules(&graph, &self->rules, query->body[i].predicate, needed);
    for (size_t i = 0; i < self->rules.rules.count; i++)
        if (needed[i])
            mark_mentioned(&self->rules.rules.items[i], used);
    free(needed);
    dependencies_free(&graph);
}

bool check_known_to_world(reader *self, const node *source, const rule *query) {
    const scenario_spec *out = self->out;
    if (!check_predicates(self, source, query, true))
        return false;
    uint32_t count = names_count(&out->words.predicates);
    bool *used = arena_new(&self->scratch, count, sizeof *used);
    scenario_mark_predicates(out, query, used);
    for (uint32_t predicate = 0; predicate < count; predicate++) {
        const event_kind *event =
            used[predicate] ? event_kind_find(symbols_predicate_name(&out->words, predicate))
                            : NULL;
        if (event && event_kind_arity(event) == symbols_arity(&out->words, predicate) &&
            !event_kind_is_plain(event) && !theory_defines(&out->rules, predicate))
            return node_fail(
                source, self->err,
                "the world cannot judge %s, which is in agents' minds, senses or messages; "
                "have the agent do an action, and look for that",
                event->name);
    }
    return true;
}

bool check_laws(reader *self, const node *until) {
    scenario_spec *out = self->out;
    vec_each (law, &out->laws)
        if (!check_known_to_world(self, node_get(law->source, "when"), &law->condition))
            return false;
    if (!until)
        return true;
    out->until = (query_spec){until->text, .source = until};
    return read_query(self, until, NULL, 0, &out->until.query) &&
           check_known_to_world(self, until, &out->until.query);
}
