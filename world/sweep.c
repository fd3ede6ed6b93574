#include "world/sweep.h"

#include "common/base/text.h"
#include "common/logic/arithmetic.h"
#include "world/state.h"

typedef enum { BUILT_IN, THE_TICK, ITS_TYPE, ITS_COLOR, ITS_PLACE, ITS_ATTRIBUTE } reading;
typedef enum { UNASKED, OF_THE_CLASS, OF_ANOTHER } membership;

typedef struct {
    const literal *source;
    reading reads;
    const char *name;      /* Of the attribute, or the class. */
    bool is_open[2];       /* Whether nothing before it gives that argument a value. */
    VEC(membership) types; /* By adjective. */
} condition;

struct sweep {
    const rule *query;
    const symbols *words;
    condition *conditions;
    constant *values; /* An entity's name is looked up only when it is needed. */
    entity *entities;

    const world *truth;
    sweep_visitor *visit;
    void *context;
    size_t pairings;
};

static bool choose_reading(condition *self, const scenario_spec *scenario, const fact_base *base) {
    const literal *source = self->source;
    if (!literal_has_predicate(source))
        return source->kind != LITERAL_AGGREGATE;
    self->name = symbols_predicate_name(&scenario->words, source->predicate);
    self->reads = source->count == 1                 ? THE_TICK
                  : text_equal(self->name, "type")   ? ITS_TYPE
                  : text_equal(self->name, "color")  ? ITS_COLOR
                  : text_equal(self->name, "inside") ? ITS_PLACE
                                                     : ITS_ATTRIBUTE;
    if (theory_defines(&scenario->rules, source->predicate) || source->predicate == PREDICATE_ISA)
        return false;
    if (self->reads == THE_TICK)
        return text_equal(self->name, "tick");
    if (!fact_base_is_of_things(base, source->predicate) ||
        (self->reads == ITS_TYPE && !term_is_constant(source->args[1])))
        return false;
    bool is_an_attribute = names_find(&scenario->attributes, self->name) != NONE;
    if (self->reads == ITS_TYPE)
        self->name = symbols_text(&scenario->words, source->args[1]);
    return is_an_attribute == (self->reads == ITS_ATTRIBUTE);
}

/* Returns whether it has all the values that it needs. */
static bool mark_open_arguments(condition *self, bool *is_bound) {
    const literal *source = self->source;
    uint32_t may_be_open = literal_has_predicate(source) ? 2 : source->kind == LITERAL_IS;
    for (uint32_t i = 0; i < source->count; i++) {
        term arg = source->args[i];
        if (arg != TERM_ANY && (!term_is_variable(arg) || is_bound[term_variable_index(arg)]))
            continue;
        if (i >= may_be_open || (arg != TERM_ANY && source->kind == LITERAL_NEGATIVE))
            return false;
        self->is_open[i] = true;
        if (arg != TERM_ANY)
            is_bound[term_variable_index(arg)] = true;
    }
    return true;
}

static bool looks_in_a_place(const condition *self) {
    return self->reads == ITS_PLACE && self->is_open[0] && !self->is_open[1] &&
           self->source->args[0] != self->source->args[1];
}

static bool looks_everywhere(const condition *self) {
    return self->reads > THE_TICK && self->is_open[0] && !looks_in_a_place(self);
}

sweep *sweep_new(const scenario_spec *scenario, const fact_base *base, const rule *query) {
    sweep *self = memory_new(1, sizeof *self);
    *self = (sweep){query, &scenario->words, memory_new(query->body_count, sizeof(condition)),
                    memory_new(query->variable_count, sizeof(constant)),
                    memory_new(query->variable_count, sizeof(entity))};
    bool *is_bound = memory_new(query->variable_count, sizeof *is_bound);
    bool is_plain = true;
    bool has_branched = false;
    for (uint32_t i = 0; is_plain && i < query->body_count; i++) {
        condition *each = &self->conditions[i];
        each->source = &query->body[i];
        is_plain = choose_reading(each, scenario, base) && mark_open_arguments(each, is_bound) &&
                   !(has_branched && looks_everywhere(each));
        has_branched |= looks_everywhere(each) || looks_in_a_place(each);
    }
    free(is_bound);
    if (!is_plain)
        sweep_destroy(self);
    return is_plain ? self : NULL;
}

void sweep_destroy(sweep *self) {
    if (!self)
        return;
    for (uint32_t i = 0; i < self->query->body_count; i++)
        vec_free(&self->conditions[i].types);
    free(self->conditions);
    free(self->values);
    free(self->entities);
    free(self);
}

static constant value_of(const sweep *self, term arg) {
    if (term_is_constant(arg))
        return symbols_value(self->words, arg);
    entity which = self->entities[term_variable_index(arg)];
    return which.kind == NOWHERE ? self->values[term_variable_index(arg)]
                                 : constant_atom(world_name(self->truth, which));
}

static entity entity_of(const sweep *self, term arg) {
    if (term_is_variable(arg) && self->entities[term_variable_index(arg)].kind != NOWHERE)
        return self->entities[term_variable_index(arg)];
    constant name = value_of(self, arg);
    return name.kind == CONSTANT_ATOM ? world_find(self->truth, name.atom) : (entity){0};
}

static void bind(sweep *self, term arg, constant value, entity which) {
    if (arg == TERM_ANY)
        return;
    self->values[term_variable_index(arg)] = value;
    self->entities[term_variable_index(arg)] = which;
}

static bool takes_value(sweep *self, const condition *at, size_t column, constant value) {
    if (!at->is_open[column])
        return constant_equal(value_of(self, at->source->args[column]), value);
    bind(self, at->source->args[column], value, (entity){0});
    return true;
}

static bool takes_entity(sweep *self, const condition *at, size_t column, entity which) {
    if (!at->is_open[column])
        return entity_equal(entity_of(self, at->source->args[column]), which);
    bind(self, at->source->args[column], constant_atom(""), which);
    return true;
}

static bool is_of_class(const sweep *self, condition *at, uint32_t type) {
    const taxonomy *sense = &self->truth->common_sense;
    vec_extend(&at->types, (size_t)type + 1);
    if (at->types.items[type] == UNASKED) {
        const char *text = names_text(&self->truth->adjectives, type);
        bool is_one = text_equal(text, at->name) ||
                      (sense->is_a && sense->is_a(sense->context, text, at->name));
        at->types.items[type] = is_one ? OF_THE_CLASS : OF_ANOTHER;
    }
    return at->types.items[type] == OF_THE_CLASS;
}

static bool holds_of(sweep *self, condition *at, entity subject) {
    const world *truth = self->truth;
    if (subject.kind == NOWHERE ||
        (subject.kind == AN_AGENT && !truth->bodies[subject.index].present))
        return false;
    const traits *now = world_traits(truth, subject);
    if (at->reads == ITS_TYPE)
        return is_of_class(self, at, now->type);
    if (at->reads == ITS_PLACE)
        return subject.kind == AN_AGENT &&
               takes_entity(self, at, 1, a_place(truth->bodies[subject.index].place));
    if (at->reads == ITS_COLOR) {
        const char *color = names_text(&truth->adjectives, now->color);
        return *color && takes_value(self, at, 1, constant_atom(color));
    }
    const attribute *found = traits_find_attribute(now, at->name);
    return found && takes_value(self, at, 1, found->value);
}

static bool built_in_is_true(sweep *self, const condition *at) {
    const literal *source = at->source;
    if (source->kind < LITERAL_IS)
        return constant_equal(value_of(self, source->args[0]), value_of(self, source->args[1])) ==
               (source->kind == LITERAL_EQUAL);
    constant result;
    return calculation_holds(self->words, source, self->values, &result) &&
           (source->kind != LITERAL_IS || takes_value(self, at, 0, result));
}

static bool match_from(sweep *self, condition *at);

/* These return whether to look for more. A negation looks only until it finds one. */
static bool try_subject(sweep *self, condition *at, entity subject) {
    takes_entity(self, at, 0, subject);
    return !holds_of(self, at, subject) ||
           (at->source->kind == LITERAL_POSITIVE && match_from(self, at + 1));
}

static bool try_agent(sweep *self, condition *at, uint32_t agent) {
    return try_subject(self, at,
                       (entity){AN_AGENT, agent, self->truth->bodies[agent].id.generation});
}

static bool try_those_in_place(sweep *self, condition *at) {
    entity which = entity_of(self, at->source->args[1]);
    const place *there = which.kind == A_PLACE ? self->truth->places[which.index] : NULL;
    for (size_t i = 0; there && i < there->agents.count; i++)
        if (++self->pairings > MAX_DERIVED_FACTS || !try_agent(self, at, there->agents.items[i]))
            return false;
    return true;
}

static bool may_hold_of_a_place(const sweep *self, condition *at) {
    if (at->reads == ITS_ATTRIBUTE)
        return names_find(&self->truth->place_attributes, at->name) != NONE;
    vec_each (type, &self->truth->place_types)
        if (at->reads == ITS_TYPE && is_of_class(self, at, *type))
            return true;
    return false;
}

static bool try_all(sweep *self, condition *at) {
    const world *truth = self->truth;
    uint32_t agents = truth->tables[AN_AGENT].count;
    for (uint32_t agent = 0; agent < agents; agent++) {
        prefetch_traits(&truth->bodies[MIN(agent + 2 * PREFETCH_AHEAD, agents - 1)]);
        prefetch_attributes(&truth->bodies[MIN(agent + PREFETCH_AHEAD, agents - 1)]);
        if (truth->bodies[agent].present && !try_agent(self, at, agent))
            return false;
    }
    uint32_t places = may_hold_of_a_place(self, at) ? truth->tables[A_PLACE].count : 0;
    for (uint32_t index = 0; index < places; index++)
        if (!try_subject(self, at, a_place(index)))
            return false;
    return true;
}

static bool offer_solution(sweep *self) {
    const literal *head = &self->query->head;
    for (uint32_t i = 0; i < head->count; i++)
        self->values[term_variable_index(head->args[i])] = value_of(self, head->args[i]);
    return self->visit(self->context, self->values, self->entities);
}

static bool match_from(sweep *self, condition *at) {
    if (at == self->conditions + self->query->body_count)
        return offer_solution(self);
    bool is_negated = at->source->kind == LITERAL_NEGATIVE;
    bool holds;
    if (at->reads == BUILT_IN) {
        holds = built_in_is_true(self, at);
    } else if (at->reads == THE_TICK) {
        holds = takes_value(self, at, 0,
                            (constant){CONSTANT_INTEGER, .integer = (int64_t)self->truth->tick});
    } else if (!at->is_open[0]) {
        holds = holds_of(self, at, entity_of(self, at->source->args[0]));
    } else {
        bool tried_all = looks_in_a_place(at) ? try_those_in_place(self, at) : try_all(self, at);
        if (!is_negated)
            return tried_all;
        holds = !tried_all;
    }
    return holds == is_negated || match_from(self, at + 1);
}

bool sweep_run(sweep *self, const world *truth, sweep_visitor *visit, void *context) {
    self->truth = truth;
    self->visit = visit;
    self->context = context;
    self->pairings = 0;
    match_from(self, self->conditions);
    return self->pairings <= MAX_DERIVED_FACTS;
}
