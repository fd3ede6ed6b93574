#include "common/logic/scene.h"

#include "common/base/text.h"
#include "common/space/geometry.h"
#include "common/wire/wire.h"

const scene_predicate scene_predicates[] = {
    {"type", 2},    {"color", 2}, {"size", 2},   {"inside", 2}, {"above", 2},
    {"holding", 2}, {"open", 1},  {"closed", 1}, {"fixed", 1},
};

const size_t scene_predicate_count = COUNT_OF(scene_predicates);

bool scene_has_predicate(const char *name, uint32_t arity) {
    for (size_t i = 0; i < scene_predicate_count; i++)
        if (arity == scene_predicates[i].arity && text_equal(name, scene_predicates[i].name))
            return true;
    return false;
}

void scene_add_fact(facts *out, symbols *words, const char *name, const char *first,
                    const char *second) {
    if (!*first || (second && !*second))
        return;
    term args[] = {symbols_atom(words, first), second ? symbols_atom(words, second) : TERM_ANY};
    uint32_t arity = second ? 2 : 1;
    facts_add(out, symbols_predicate_named(words, name, arity), args, arity);
}

static void state_pair(fact_visitor *visit, void *context, const char *name, const char *first,
                       const char *second) {
    if (*first && *second)
        visit(context, name, (constant[]){constant_atom(first), constant_atom(second)}, 2);
}

void scene_state_thing(const Wits__Thing *thing, fact_visitor *visit, void *context) {
    const char *name = thing->name;
    constant args[2] = {constant_atom(name)};
    if (!*name)
        return;
    state_pair(visit, context, "type", name, thing->type);
    state_pair(visit, context, "color", name, thing->color);
    state_pair(visit, context, "inside", name, thing->place);
    state_pair(visit, context, "inside", name, thing->beyond);
    for (size_t i = 0; i < thing->n_inside; i++)
        state_pair(visit, context, "inside", name, thing->inside[i]);
    state_pair(visit, context, "above", name, thing->on);
    state_pair(visit, context, "holding", thing->held_by, name);
    if (thing->lid != WITS__LID__LID_NONE)
        visit(context, thing->lid == WITS__LID__LID_OPEN ? "open" : "closed", args, 1);
    if (thing->fixed)
        visit(context, "fixed", args, 1);
    args[1] = (constant){CONSTANT_DECIMAL, .decimal = (double)thing->size / METRE};
    if (thing->size)
        visit(context, "size", args, 2);
    for (size_t i = 0; i < thing->n_attributes; i++) {
        args[1] = constant_from_wire(thing->attributes[i]->value);
        visit(context, thing->attributes[i]->name, args, 2);
    }
}

static const char *const time_predicates[] = {"tick", "day", "hour", "minute", NULL};

bool scene_tells_time(const Wits__Clock *clock, const char *name, uint32_t arity) {
    return arity == 1 && text_is_among(name, clock ? time_predicates : WORDS("tick"));
}

void scene_state_time(const Wits__Clock *clock, uint64_t tick, fact_visitor *visit, void *context) {
    time_of_day now = time_at(clock, tick);
    uint64_t values[] = {tick, now.day, now.hour, now.minute};
    for (size_t i = 0; i < (clock ? COUNT_OF(values) : 1); i++)
        visit(context, time_predicates[i],
              &(constant){CONSTANT_INTEGER, .integer = (int64_t)values[i]}, 1);
}

typedef struct {
    facts *out;
    symbols *words;
    const theory *replacing;
} fact_sink;

static void add_fact(void *context, const char *name, const constant *args, uint32_t arity) {
    const fact_sink *sink = context;
    term terms[] = {symbols_add(sink->words, args[0]),
                    arity > 1 ? symbols_add(sink->words, args[1]) : TERM_ANY};
    uint32_t predicate = symbols_predicate_named(sink->words, name, arity);
    if (!sink->replacing || !theory_defines(sink->replacing, predicate))
        facts_add(sink->out, predicate, terms, arity);
}

void scene_add_thing(facts *out, symbols *words, const Wits__Thing *thing) {
    scene_state_thing(thing, add_fact, &(fact_sink){out, words});
}

void scene_add_time(facts *out, symbols *words, const Wits__Clock *clock, uint64_t tick,
                    const theory *rules) {
    scene_state_time(clock, tick, add_fact, &(fact_sink){out, words, rules});
}

bool constant_equal(constant a, constant b) {
    return a.kind == b.kind &&
           (a.kind == CONSTANT_ATOM ? text_equal(a.atom, b.atom) : a.integer == b.integer);
}

constant constant_from_wire(const Wits__Constant *wire) {
    switch (wire ? wire->value_case : WITS__CONSTANT__VALUE__NOT_SET) {
    case WITS__CONSTANT__VALUE_INTEGER:
        return (constant){CONSTANT_INTEGER, .integer = wire->integer};
    case WITS__CONSTANT__VALUE_DECIMAL:
        return (constant){CONSTANT_DECIMAL, .decimal = wire->decimal};
    case WITS__CONSTANT__VALUE_TEXT:
        return (constant){CONSTANT_ATOM, .atom = wire->text};
    default:
        return (constant){CONSTANT_ATOM, .atom = ""};
    }
}

Wits__Constant *constant_to_wire(arena *memory, constant value) {
    Wits__Constant *wire = wire_new(memory, constant);
    if (value.kind == CONSTANT_INTEGER) {
        wire->value_case = WITS__CONSTANT__VALUE_INTEGER;
        wire->integer = value.integer;
    } else if (value.kind == CONSTANT_DECIMAL) {
        wire->value_case = WITS__CONSTANT__VALUE_DECIMAL;
        wire->decimal = value.decimal;
    } else {
        wire->value_case = WITS__CONSTANT__VALUE_TEXT;
        wire->text = arena_text(memory, value.atom);
    }
    return wire;
}
