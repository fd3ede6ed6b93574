/* Things as facts: the one vocabulary in which the world, expectations and agents state them. */
#pragma once

#include "common/logic/facts.h"
#include "common/wire/time_of_day.h"
#include "wits/scene.pb-c.h"

/* The type of an agent that is given no other. */
#define AGENT_TYPE "person"

/* Hears of name(args). The texts last as long as what is being stated. */
typedef void fact_visitor(void *context, const char *name, const constant *args, uint32_t arity);

void scene_state_thing(const Wits__Thing *thing, fact_visitor *visit, void *context);
/* tick/1, and with a clock, which may be NULL, day/1, hour/1 and minute/1. */
void scene_state_time(const Wits__Clock *clock, uint64_t tick, fact_visitor *visit, void *context);
bool scene_tells_time(const Wits__Clock *clock, const char *name, uint32_t arity);
#define LEADS_TO "leads_to"

void scene_add_thing(facts *out, symbols *words, const Wits__Thing *thing);
/* Leaves out what the rules define, which may be NULL. */
void scene_add_time(facts *out, symbols *words, const Wits__Clock *clock, uint64_t tick,
                    const theory *rules);

/* What scene_add_thing can state of any thing, whatever its attributes. */
typedef struct {
    const char *name;
    uint32_t arity;
} scene_predicate;

extern const scene_predicate scene_predicates[];
extern const size_t scene_predicate_count;

bool scene_has_predicate(const char *name, uint32_t arity);

/* Adds name(first, second), or name(first) if `second` is NULL. An empty `second` adds nothing. */
void scene_add_fact(facts *out, symbols *words, const char *name, const char *first,
                    const char *second);

static inline constant constant_atom(const char *text) {
    return (constant){CONSTANT_ATOM, .atom = text};
}
bool constant_equal(constant a, constant b);
constant constant_from_wire(const Wits__Constant *wire);
Wits__Constant *constant_to_wire(arena *memory, constant value);
