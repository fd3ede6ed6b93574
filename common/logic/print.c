#include "common/logic/print.h"

#include "common/base/text.h"

typedef struct {
    buffer *out;
    const symbols *words;
    const term *bindings;   /* NULL to give variables letters. */
    const constant *values; /* In place of the bindings. */
    const char **names;     /* By variable. May be NULL. */
    id_list lettered;       /* Variables in order of first appearance. */
} printer;

static bool is_bare(const char *text) {
    if (*text < 'a' || *text > 'z')
        return false;
    while ((*text >= 'a' && *text <= 'z') || (*text >= '0' && *text <= '9') || *text == '_' ||
           (*text >= 'A' && *text <= 'Z'))
        text++;
    return !*text;
}

static void add_atom(buffer *out, const char *text, bool force_quotes) {
    if (!force_quotes && is_bare(text)) {
        buffer_add_text(out, text);
        return;
    }
    buffer_add_text(out, "'");
    for (; *text; text++)
        buffer_format(out, "%s%c", *text == '\'' || *text == '\\' ? "\\" : "", *text);
    buffer_add_text(out, "'");
}

static void add_constant(buffer *out, constant value, bool force_quotes) {
    if (value.kind == CONSTANT_ATOM)
        add_atom(out, value.atom, force_quotes);
    else if (value.kind == CONSTANT_INTEGER)
        text_add_integer(out, value.integer);
    else
        text_add_decimal(out, value.decimal);
}

void print_value(buffer *out, constant value) {
    add_constant(out, value, false);
}

void print_constant(buffer *out, const symbols *words, term value) {
    add_constant(out, symbols_value(words, value), false);
}

static void add_term(printer *self, term value, bool force_quotes) {
    if (self->values && term_is_variable(value)) {
        constant known = self->values[term_variable_index(value)];
        if (known.kind != CONSTANT_ATOM || known.atom) {
            add_constant(self->out, known, force_quotes);
            return;
        }
        value = TERM_ANY;
    }
    if (self->bindings && !(self->names && term_resolve(value, self->bindings) == TERM_ANY))
        value = term_resolve(value, self->bindings);
    if (term_is_constant(value)) {
        add_constant(self->out, symbols_value(self->words, value), force_quotes);
    } else if (value == TERM_ANY) {
        buffer_add_text(self->out, "_");
    } else if (self->names) {
        buffer_add_text(self->out, self->names[term_variable_index(value)]);
    } else {
        id_list_add(&self->lettered, value);
        unsigned rank = 0;
        while (self->lettered.items[rank] != value)
            rank++;
        buffer_format(self->out, "%c%.0u", 'A' + rank % 26, rank / 26);
    }
}

/* Where the postfix expression that ends just before `end` starts. */
static const term *expression_start(const term *end) {
    for (int missing = 1; missing > 0;)
        missing += term_is_operator(*--end) ? 1 : -1;
    return end;
}

static void add_expression(printer *self, const term *end, bool nested, bool force_quotes) {
    if (!term_is_operator(end[-1])) {
        add_term(self, end[-1], force_quotes);
        return;
    }
    buffer_add_text(self->out, nested ? "(" : "");
    add_expression(self, expression_start(end - 1), true, false);
    buffer_add(self->out, (char[]){' ', term_operator_sign(end[-1]), ' '}, 3);
    add_expression(self, end - 1, true, false);
    buffer_add_text(self->out, nested ? ")" : "");
}

static void add_conditions(printer *self, const literal *conditions, uint32_t count);

static void add_aggregate(printer *self, const literal *each) {
    buffer_format(self->out, "aggregate_all(%s", aggregate_names[each->function]);
    if (each->count > 1) {
        buffer_add_text(self->out, "(");
        add_expression(self, each->args + each->count, false, false);
        buffer_add_text(self->out, ")");
    }
    buffer_add_text(self->out, each->span > 1 ? ", (" : ", ");
    add_conditions(self, each + 1, each->span);
    buffer_add_text(self->out, each->span > 1 ? "), " : ", ");
    add_term(self, each->args[0], false);
    buffer_add_text(self->out, ")");
}

static void add_literal(printer *self, const literal *each) {
    if (each->kind == LITERAL_AGGREGATE) {
        add_aggregate(self, each);
        return;
    }
    if (!literal_has_predicate(each)) {
        /* A bare atom here may be a Prolog operator. */
        bool force_quotes = each->kind < LITERAL_IS;
        const term *end = each->args + each->count;
        add_expression(self, expression_start(end), false, force_quotes);
        buffer_add_text(self->out, " ");
        buffer_add_text(self->out, literal_signs[each->kind]);
        buffer_add_text(self->out, " ");
        add_expression(self, end, false, force_quotes);
        return;
    }
    buffer_add_text(self->out, each->kind == LITERAL_NEGATIVE ? "\\+ " : "");
    add_atom(self->out, symbols_predicate_name(self->words, each->predicate), false);
    for (uint32_t i = 0; i < each->count; i++) {
        buffer_add_text(self->out, i ? "," : "(");
        add_term(self, each->args[i], false);
    }
    buffer_add_text(self->out, each->count ? ")" : "");
}

static void add_conditions(printer *self, const literal *conditions, uint32_t count) {
    for (uint32_t i = 0; i < count; i += 1 + conditions[i].span) {
        buffer_add_text(self->out, i ? ", " : "");
        add_literal(self, &conditions[i]);
    }
}

void print_body(buffer *out, const symbols *words, const rule *self, const term *bindings) {
    printer writer = {out, words, .bindings = bindings};
    add_conditions(&writer, self->body, self->body_count);
    vec_free(&writer.lettered);
}

void print_match(buffer *out, const symbols *words, const rule *self, const constant *values) {
    add_conditions(&(printer){out, words, .values = values}, self->body, self->body_count);
}

void print_literal(buffer *out, const symbols *words, const literal *self, const term *bindings) {
    printer writer = {out, words, .bindings = bindings};
    add_literal(&writer, self);
    vec_free(&writer.lettered);
}

void print_named(buffer *out, const symbols *words, const literal *self, const rule *owner,
                 const term *bindings) {
    add_literal(&(printer){out, words, .bindings = bindings, .names = owner->variable_names}, self);
}

void print_rule(buffer *out, const symbols *words, const rule *self) {
    printer writer = {out, .words = words};
    add_literal(&writer, &self->head);
    buffer_add_text(out, self->body_count ? " :- " : "");
    add_conditions(&writer, self->body, self->body_count);
    buffer_add_text(out, ".");
    vec_free(&writer.lettered);
}

static char *kept(arena *memory, buffer *text) {
    char *copy = arena_text(memory, buffer_text(text));
    vec_free(text);
    return copy;
}

char *literal_text(arena *memory, const symbols *words, const literal *self) {
    buffer text = {0};
    print_literal(&text, words, self, NULL);
    return kept(memory, &text);
}

char *rule_text(arena *memory, const symbols *words, const rule *self) {
    buffer text = {0};
    print_rule(&text, words, self);
    return kept(memory, &text);
}
