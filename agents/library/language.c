#include "language.h"

#include "common/logic/encoding.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"

bool refuse_text(const char *what, const logic_fault *fault, error *err) {
    return fail(err, "%s:%u:%u: %s", what, fault->line, fault->column, fault->cause.message);
}

Wits__Theory *read_theory_text(arena *memory, const char *text, error *err) {
    symbols words;
    theory rules = {0};
    logic_fault fault;
    Wits__Theory *wire = NULL;
    symbols_init(&words);
    if (!theory_parse(&rules, NULL, &words, text, &fault) || !theory_check(&rules, &words, &fault))
        refuse_text("theory", &fault, err);
    else if (rules.goals.count > 0)
        error_set(err, "a theory holds no goal; give the example apart from it");
    else
        wire = wire_copy(memory, &theory_to_wire(&rules.memory, &words, &rules, NULL)->base);
    theory_free(&rules);
    symbols_free(&words);
    return wire;
}

bool read_facts_text(facts *out, symbols *words, const char *text, error *err) {
    theory strays = {0};
    logic_fault fault;
    bool read =
        theory_parse(&strays, out, words, text, &fault) || refuse_text("facts", &fault, err);
    if (read && strays.rules.count + strays.goals.count + strays.operational.count > 0)
        read =
            fail(err, "the facts hold a rule, a variable or a declaration; put it in the theory");
    theory_free(&strays);
    return read;
}

bool read_example_text(literal *out, arena *memory, symbols *words, const char *text, error *err) {
    rule query;
    logic_fault fault;
    if (!query_parse(&query, memory, words, text, NULL, 0, &fault) ||
        !rule_check_for_agent(&query, &fault))
        return refuse_text("example", &fault, err);
    if (query.body_count != 1 || query.body->kind != LITERAL_POSITIVE || query.variable_count > 0)
        return fail(err, "an example is one concept with no variable; write it as concept(thing)");
    *out = *query.body;
    return true;
}

static wits_value value_of(arena *memory, const symbols *words, term constant_id) {
    if (symbols_value(words, constant_id).kind == CONSTANT_ATOM)
        return (wits_value){arena_text(memory, symbols_text(words, constant_id)), false};
    buffer text = {0};
    print_constant(&text, words, constant_id);
    wits_value number = {arena_text(memory, buffer_text(&text)), true};
    vec_free(&text);
    return number;
}

static int compare_rows(const void *left, const void *right, void *width) {
    const wits_value *a = left;
    const wits_value *b = right;
    int order = 0;
    for (size_t i = 0; order == 0 && i < *(size_t *)width; i++) {
        order = strcmp(a[i].text, b[i].text);
        order = order ? order : COMPARE(a[i].is_number, b[i].is_number);
    }
    return order;
}

static const char **variables_of(arena *memory, const rule *query) {
    const char **variables = arena_new(memory, query->head.count, sizeof *variables);
    for (uint32_t i = 0; i < query->head.count; i++)
        variables[i] =
            arena_text(memory, query->variable_names[term_variable_index(query->head.args[i])]);
    return variables;
}

wits_matches *collect_matches(model *truth, const rule *asked) {
    facts found = {0};
    term *bindings = rule_new_bindings(asked);
    model_collect(truth, asked, bindings, &found);
    const relation *rows = facts_relation(&found, 0);
    wits_matches *result = result_new(sizeof *result);
    arena *memory = result_memory(result);
    *result = (wits_matches){.count = rows ? rows->count : 0, .width = asked->head.count};
    size_t cells = result->count * result->width;
    wits_value *values = arena_new(memory, cells, sizeof *values);
    for (size_t i = 0; rows && i < cells; i++)
        values[i] = value_of(memory, model_options_of(truth)->words, rows->cells.items[i]);
    if (cells > 0)
        qsort_r(values, result->count, result->width * sizeof *values, compare_rows,
                &result->width);
    result->values = values;
    if (asked->head.predicate == NONE)
        result->variables = variables_of(memory, asked);
    free(bindings);
    facts_free(&found);
    return result;
}
