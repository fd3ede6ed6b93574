#include "common/logic/archive.h"

void archive_constant(archive *self, constant *value) {
    archive_up_to(self, &value->kind, CONSTANT_DECIMAL);
    if (value->kind == CONSTANT_ATOM)
        value->atom = archive_text(self, value->atom);
    else if (value->kind == CONSTANT_INTEGER)
        archive_i64(self, &value->integer);
    else
        archive_double(self, &value->decimal);
}

static void archive_symbol(archive *self, symbols *words, term *symbol) {
    constant value = archive_restores(self) ? (constant){0} : symbols_value(words, *symbol);
    archive_constant(self, &value);
    if (archive_restores(self))
        *symbol = symbols_add(words, value);
}

static void archive_term(archive *self, symbols *words, term *value, uint32_t variable_count) {
    enum { A_CONSTANT, A_VARIABLE, A_SIGN_OR_ANY };
    static const term firsts[] = {
        [A_VARIABLE] = TERM_FIRST_VARIABLE, [A_SIGN_OR_ANY] = TERM_FIRST_OPERATOR};
    unsigned sort = term_is_constant(*value)   ? A_CONSTANT
                    : term_is_variable(*value) ? A_VARIABLE
                                               : A_SIGN_OR_ANY;
    archive_up_to(self, &sort, A_SIGN_OR_ANY);
    if (sort == A_CONSTANT) {
        archive_symbol(self, words, value);
        return;
    }
    uint32_t number = *value - firsts[sort];
    archive_index(self, &number, sort == A_VARIABLE ? variable_count : UINT8_MAX + 1);
    *value = firsts[sort] + number;
}

void archive_ground_term(archive *self, symbols *words, term *value) {
    archive_term(self, words, value, 0);
    archive_require(self, !term_is_operator(*value));
}

void archive_predicate(archive *self, symbols *words, uint32_t *predicate) {
    bool saves = !archive_restores(self);
    const char *name = archive_text(self, saves ? symbols_predicate_name(words, *predicate) : NULL);
    uint64_t arity = archive_value(self, saves ? symbols_arity(words, *predicate) : 0, MAX_ARITY);
    if (!saves)
        *predicate = symbols_predicate_named(words, name, (uint32_t)arity);
}

static void archive_literal(archive *self, symbols *words, literal *each, uint32_t variable_count,
                            arena *memory) {
    archive_up_to(self, &each->kind, LITERAL_AT_LEAST);
    archive_bool(self, &each->facts_only);
    if (archive_flag(self, each->predicate != NONE))
        archive_predicate(self, words, &each->predicate);
    else
        each->predicate = NONE;
    each->count = (uint32_t)archive_count(self, each->count);
    if (archive_restores(self))
        each->args = arena_new(memory, each->count, sizeof *each->args);
    for (uint32_t i = 0; i < each->count; i++)
        archive_term(self, words, &each->args[i], variable_count);
    archive_require(self, !literal_has_predicate(each) || each->predicate == NONE ||
                              each->count == symbols_arity(words, each->predicate));
}

void archive_fact(archive *self, symbols *words, literal *fact, arena *memory) {
    archive_literal(self, words, fact, 0, memory);
}

void archive_rule(archive *self, symbols *words, rule *each, arena *memory) {
    archive_up_to(self, &each->variable_count, MAX_RULE_VARIABLES);
    archive_u32(self, &each->line);
    archive_u32(self, &each->column);
    if (archive_flag(self, each->variable_names) && archive_restores(self))
        each->variable_names = arena_new(memory, each->variable_count, sizeof(char *));
    for (uint32_t i = 0; each->variable_names && i < each->variable_count; i++)
        archive_arena_text(self, &each->variable_names[i], memory);
    archive_literal(self, words, &each->head, each->variable_count, memory);
    each->body_count = (uint32_t)archive_count(self, each->body_count);
    if (archive_restores(self))
        each->body = arena_new(memory, each->body_count, sizeof *each->body);
    for (uint32_t i = 0; i < each->body_count; i++)
        archive_literal(self, words, &each->body[i], each->variable_count, memory);
}

void archive_theory(archive *self, symbols *words, theory *rules) {
    archive_each (self, each, &rules->rules)
        archive_rule(self, words, each, &rules->memory);
    archive_each (self, predicate, &rules->operational)
        archive_predicate(self, words, predicate);
    archive_each (self, goal, &rules->goals)
        archive_fact(self, words, goal, &rules->memory);
    archive_each (self, edge, &rules->classes) {
        archive_symbol(self, words, &edge->type);
        archive_symbol(self, words, &edge->category);
    }
}

typedef struct {
    const char *name;
    uint32_t arity, number;
} named_predicate;

static int compare_predicates(const void *left, const void *right) {
    const named_predicate *a = left;
    const named_predicate *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : COMPARE(a->arity, b->arity);
}

static void archive_relation(archive *self, symbols *words, facts *known, uint32_t predicate) {
    archive_predicate(self, words, &predicate);
    const relation *saved = archive_restores(self) ? NULL : facts_relation(known, predicate);
    uint32_t arity = symbols_arity(words, predicate);
    size_t count = archive_count(self, saved ? saved->count : 0);
    for (uint32_t index = 0; index < count; index++) {
        term row[MAX_ARITY] = {0};
        if (saved)
            memcpy(row, relation_row(saved, index), arity * sizeof *row);
        for (uint32_t column = 0; column < arity; column++)
            archive_symbol(self, words, &row[column]);
        if (!saved)
            facts_add(known, predicate, row, arity);
    }
}

/* In order of name, so that the same facts always give the same bytes. */
void archive_facts(archive *self, symbols *words, facts *known) {
    VEC(named_predicate) used = {0};
    for (uint32_t number = 0; number < known->relations.count; number++)
        if (facts_relation(known, number))
            vec_push(&used, (named_predicate){symbols_predicate_name(words, number),
                                              symbols_arity(words, number), number});
    vec_sort(&used, compare_predicates);
    archive_each (self, predicate, &used)
        archive_relation(self, words, known, predicate->number);
    vec_free(&used);
}
