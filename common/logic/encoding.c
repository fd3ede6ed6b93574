#include "common/logic/encoding.h"

#include "common/logic/parse.h"
#include "common/logic/scene.h"
#include "common/wire/wire.h"

static Wits__Term *term_to_wire(arena *memory, const symbols *words, term value) {
    Wits__Term *wire = wire_new(memory, term);
    if (term_is_constant(value)) {
        wire->kind_case = WITS__TERM__KIND_CONSTANT;
        wire->constant = constant_to_wire(memory, symbols_value(words, value));
    } else if (term_is_variable(value)) {
        wire->kind_case = WITS__TERM__KIND_VARIABLE;
        wire->variable = term_variable_index(value);
    } else if (term_is_operator(value)) {
        wire->kind_case = WITS__TERM__KIND_SIGN;
        wire->sign = arena_format(memory, "%c", term_operator_sign(value));
    } else {
        wire->kind_case = WITS__TERM__KIND_ANY;
        wire->any = true;
    }
    return wire;
}

Wits__Literal *literal_to_wire(arena *memory, const symbols *words, const literal *self) {
    Wits__Literal *wire = wire_new(memory, literal);
    wire->relation = (Wits__Relation)self->kind;
    if (literal_has_predicate(self))
        wire->predicate = wire_text(symbols_predicate_name(words, self->predicate));
    for (uint32_t i = 0; i < self->count; i++)
        wire_append(memory, wire, terms, term_to_wire(memory, words, self->args[i]));
    return wire;
}

Wits__Rule *rule_to_wire(arena *memory, const symbols *words, const rule *self) {
    Wits__Rule *wire = wire_new(memory, rule);
    wire->head = literal_to_wire(memory, words, &self->head);
    for (uint32_t i = 0; i < self->body_count; i++)
        wire_append(memory, wire, body, literal_to_wire(memory, words, &self->body[i]));
    return wire;
}

Wits__Theory *theory_to_wire(arena *memory, const symbols *words, const theory *self,
                             const bool *chosen) {
    Wits__Theory *wire = wire_new(memory, theory);
    for (size_t i = 0; i < self->rules.count; i++)
        if (!chosen || chosen[i])
            wire_append(memory, wire, rules, rule_to_wire(memory, words, &self->rules.items[i]));
    vec_each (predicate, &self->operational) {
        Wits__Predicate *declared = wire_new(memory, predicate);
        declared->name = wire_text(symbols_predicate_name(words, *predicate));
        declared->arity = symbols_arity(words, *predicate);
        wire_append(memory, wire, operational, declared);
    }
    vec_each (edge, &self->classes) {
        Wits__IsA *is_a = wire_new(memory, is_a);
        is_a->type = wire_text(symbols_text(words, edge->type));
        is_a->kind_of = wire_text(symbols_text(words, edge->category));
        wire_append(memory, wire, classes, is_a);
    }
    return wire;
}

static bool term_from_wire(term *self, symbols *words, const Wits__Term *wire, error *err) {
    switch (wire->kind_case) {
    case WITS__TERM__KIND_CONSTANT:
        *self = symbols_add(words, constant_from_wire(wire->constant));
        return true;
    case WITS__TERM__KIND_VARIABLE:
        *self = term_variable(wire->variable);
        return wire->variable < MAX_RULE_VARIABLES ||
               fail(err, "a rule has at most %d variables", MAX_RULE_VARIABLES);
    case WITS__TERM__KIND_SIGN:
        *self = term_operator(wire->sign[0]);
        return (strlen(wire->sign) == 1 && strchr("+-*/", wire->sign[0])) ||
               fail(err, "the only signs are + - * /");
    case WITS__TERM__KIND_ANY:
        *self = TERM_ANY;
        return true;
    default:
        return fail(err, "a term is empty");
    }
}

/* Only a calculation has signs. A built-in must leave two values, the first of them plain for `is`.
 */
static bool is_well_formed(const literal *self) {
    uint32_t values = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        bool is_sign = term_is_operator(self->args[i]);
        if (is_sign && (self->kind < LITERAL_IS || values < (self->kind == LITERAL_IS ? 3U : 2U)))
            return false;
        values = is_sign ? values - 1 : values + 1;
    }
    return literal_has_predicate(self) || values == 2;
}

bool literal_from_wire(literal *self, arena *memory, symbols *words, const Wits__Literal *wire,
                       error *err) {
    if (!wire || (unsigned)wire->relation > LITERAL_AT_LEAST)
        return fail(err, "a literal is missing, or of an unknown kind");
    *self = (literal){(literal_kind)wire->relation, NONE, (uint32_t)wire->n_terms,
                      arena_new(memory, wire->n_terms, sizeof(term)), false};
    int most = literal_has_predicate(self) ? MAX_ARITY : MAX_EXPRESSION_TERMS;
    if (wire->n_terms > (size_t)most)
        return fail(err, "a literal has more than %d terms", most);
    for (uint32_t i = 0; i < self->count; i++)
        if (!term_from_wire(&self->args[i], words, wire->terms[i], err))
            return false;
    if (!is_well_formed(self))
        return fail(err, "a literal's terms and signs do not fit together");
    if (!literal_has_predicate(self))
        return true;
    self->predicate = symbols_predicate_named(words, wire->predicate, self->count);
    return predicate_is_allowed(wire->predicate, self->count) ||
           fail(err, "\"%.80s\" cannot name a predicate", wire->predicate);
}

bool fact_from_wire(literal *self, arena *memory, symbols *words, const Wits__Literal *wire,
                    error *err) {
    if (!literal_from_wire(self, memory, words, wire, err))
        return false;
    bool is_fact = self->kind == LITERAL_POSITIVE;
    for (uint32_t i = 0; i < self->count; i++)
        is_fact &= term_is_constant(self->args[i]);
    return is_fact || fail(err, "a goal or a fact must be a predicate with no variables");
}

static bool add_literal(rule *owner, literal *self, arena *memory, symbols *words,
                        const Wits__Literal *wire, error *err) {
    if (!literal_from_wire(self, memory, words, wire, err))
        return false;
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->args[i] == TERM_ANY && self->kind != LITERAL_NEGATIVE)
            return fail(err, "`any` belongs under a negation only");
        if (term_is_variable(self->args[i]))
            owner->variable_count =
                MAX(owner->variable_count, term_variable_index(self->args[i]) + 1);
    }
    return true;
}

bool rule_from_wire(rule *self, arena *memory, symbols *words, const Wits__Rule *wire, error *err) {
    if (wire->n_body > MAX_BODY_LITERALS)
        return fail(err, "a rule has at most %d conditions", MAX_BODY_LITERALS);
    *self = (rule){.body = arena_new(memory, wire->n_body, sizeof(literal)),
                   .body_count = (uint32_t)wire->n_body};
    if (!add_literal(self, &self->head, memory, words, wire->head, err))
        return false;
    if (self->head.kind != LITERAL_POSITIVE || self->head.predicate == PREDICATE_TYPE ||
        self->head.predicate == PREDICATE_ISA)
        return fail(err, "a rule's head must be a predicate other than type/2 and isa/2");
    for (uint32_t i = 0; i < self->body_count; i++)
        if (!add_literal(self, &self->body[i], memory, words, wire->body[i], err))
            return false;
    return true;
}

bool theory_from_wire(theory *self, symbols *words, const Wits__Theory *wire, logic_fault *fault) {
    *fault = (logic_fault){.kind = FAULT_SYNTAX};
    for (size_t i = 0; wire && i < wire->n_rules; i++) {
        rule added;
        fault->line = (uint32_t)self->rules.count + 1;
        if (self->rules.count == MAX_RULES)
            return fail(&fault->cause, "a theory has at most %d rules", MAX_RULES);
        if (!rule_from_wire(&added, &self->memory, words, wire->rules[i], &fault->cause))
            return false;
        added.line = fault->line;
        if (added.body_count == 0)
            id_list_add(&self->operational, added.head.predicate);
        vec_push(&self->rules, added);
    }
    for (size_t i = 0; wire && i < wire->n_operational; i++) {
        if (wire->operational[i]->arity > MAX_ARITY)
            return fail(&fault->cause, "a predicate has at most %d arguments", MAX_ARITY);
        id_list_add(&self->operational, symbols_predicate_named(words, wire->operational[i]->name,
                                                                wire->operational[i]->arity));
    }
    for (size_t i = 0; wire && i < wire->n_classes; i++)
        vec_push(&self->classes, (class_edge){symbols_atom(words, wire->classes[i]->type),
                                              symbols_atom(words, wire->classes[i]->kind_of)});
    return theory_check(self, words, fault);
}
