#include "common/logic/grounds.h"

#include <stdlib.h>

#include "common/logic/print.h"

/* An explanation is for reading, so what lies deeper, or in a recursion, is left as it is. */
enum { DEEPEST_RULE = 3 };

typedef struct {
    const symbols *words;
    const rule *trying, *best;
    buffer text, best_text;
    term *best_bindings;
} choice;

static bool consider(void *context, const term *bindings) {
    choice *self = context;
    self->text.count = 0;
    print_body(&self->text, self->words, self->trying, bindings);
    if (self->best && strcmp(buffer_text(&self->text), buffer_text(&self->best_text)) >= 0)
        return true;
    buffer spare = self->best_text;
    self->best_text = self->text;
    self->text = spare;
    self->best = self->trying;
    free(self->best_bindings);
    self->best_bindings = memcpy(rule_new_bindings(self->best), bindings,
                                 self->best->variable_count * sizeof *bindings);
    return true;
}

static void add_body(buffer *out, model *truth, const rule *owner, const term *bindings,
                     unsigned depth);

static void add_derivation(buffer *out, model *truth, const literal *derived, const term *bindings,
                           unsigned depth) {
    const model_options *options = model_options_of(truth);
    choice found = {options->words};
    term pattern[MAX_ARITY];
    for (uint32_t i = 0; i < derived->count; i++)
        pattern[i] = term_resolve(derived->args[i], bindings);
    vec_each (index, dependencies_rules_of(model_dependencies(truth), derived->predicate)) {
        found.trying = &options->rules->rules.items[*index];
        term *own = rule_new_bindings(found.trying);
        if (rule_bind_head(found.trying, pattern, own))
            model_match(truth, found.trying->body, found.trying->body_count, own, consider, &found);
        free(own);
    }
    if (found.best)
        add_body(out, truth, found.best, found.best_bindings, depth + 1);
    vec_free(&found.text);
    vec_free(&found.best_text);
    free(found.best_bindings);
}

static void add_body(buffer *out, model *truth, const rule *owner, const term *bindings,
                     unsigned depth) {
    const dependencies *graph = model_dependencies(truth);
    for (uint32_t i = 0; i < owner->body_count; i += 1 + owner->body[i].span) {
        const literal *each = &owner->body[i];
        bool is_derived = each->kind == LITERAL_POSITIVE &&
                          dependencies_rules_of(graph, each->predicate)->count > 0;
        if (is_derived && depth < DEEPEST_RULE && !graph->is_recursive[each->predicate]) {
            add_derivation(out, truth, each, bindings, depth);
        } else if (depth > 0) {
            buffer_add_text(out, out->count ? ", " : "");
            print_literal(out, model_options_of(truth)->words, each, bindings);
        }
    }
}

void grounds_print(buffer *out, model *truth, const rule *query, const term *bindings) {
    model_renew_budget(truth);
    add_body(out, truth, query, bindings, 0);
}
