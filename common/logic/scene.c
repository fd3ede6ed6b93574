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

static void add_value(facts *out, symbols *words, const char *name, const char *thing,
                      constant value) {
    term args[] = {symbols_atom(words, thing), symbols_add(words, value)};
    facts_add(out, symbols_predicate_named(words, name, 2), args, 2);
}

void scene_add_thing(facts *out, symbols *words, const Wits__Thing *thing) {
    const char *name = thing->name;
    scene_add_fact(out, words, "type", name, thing->type);
    scene_add_fact(out, words, "color", name, thing->color);
    scene_add_fact(out, words, "inside", name, thing->place);
    for (size_t i = 0; i < thing->n_inside; i++)
        scene_add_fact(out, words, "inside", name, thing->inside[i]);
    scene_add_fact(out, words, "above", name, thing->on);
    scene_add_fact(out, words, "holding", thing->held_by, name);
    if (thing->lid != WITS__LID__LID_NONE)
        scene_add_fact(out, words, thing->lid == WITS__LID__LID_OPEN ? "open" : "closed", name,
                       NULL);
    if (thing->fixed)
        scene_add_fact(out, words, "fixed", name, NULL);
    if (thing->size)
        add_value(out, words, "size", name,
                  (constant){CONSTANT_DECIMAL, .decimal = (double)thing->size / METRE});
    for (size_t i = 0; i < thing->n_attributes; i++)
        add_value(out, words, thing->attributes[i]->name, name,
                  constant_from_wire(thing->attributes[i]->value));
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
