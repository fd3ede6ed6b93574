/* Things as facts: the one vocabulary in which the world, expectations and agents state them. */
#pragma once

#include "common/logic/facts.h"
#include "wits/scene.pb-c.h"

/* The type of every agent. */
#define AGENT_TYPE "person"

void scene_add_thing(facts *out, symbols *words, const Wits__Thing *thing);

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

constant constant_from_wire(const Wits__Constant *wire);
Wits__Constant *constant_to_wire(arena *memory, constant value);
