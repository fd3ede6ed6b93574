/* Handles to places, agents and objects, and what all three can have. */
#pragma once

#include "common/logic/terms.h"
#include "common/yaml/tree.h"
#include "wits/scene.pb-c.h"

typedef enum { NOWHERE, A_PLACE, AN_AGENT, AN_OBJECT } entity_kind;

#define KIND_BIT(kind) (1U << (kind))
#define ANY_KIND (KIND_BIT(A_PLACE) | KIND_BIT(AN_AGENT) | KIND_BIT(AN_OBJECT))

/* A handle. A scenario's own entities are the first generation of the world's first rows. */
typedef struct {
    entity_kind kind;
    uint32_t index;
    uint32_t generation; /* How many held that row before it. */
} entity;

/* What one name stands for: one entity, or the consecutive copies that a `count` or a grid made. */
typedef struct {
    entity first;
    uint32_t count;
    bool is_group;
    const node *source;
    uint32_t entry; /* Of a group of agents, whose newborn belong to it too. */
} named_entities;

typedef struct {
    const char *name;
    constant value;
} attribute;

/* Sorted by name. */
typedef struct {
    attribute *items;
    size_t count;
} attribute_list;

/* Those that are among the `shown`, or all if that is NULL. Their texts are copied. */
Wits__Attribute **attributes_to_wire(arena *memory, attribute_list all, const char *const *shown,
                                     size_t *count);
