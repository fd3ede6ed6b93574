/* The parts of a scenario that give sensations: smart objects, and agents' bodies. */
#pragma once

#include "common/wire/sensations.h"
#include "common/yaml/tree.h"

typedef struct {
    Wits__Sensation *wire;
    const node *source; /* Where it is first named. */
    bool is_given;      /* By some object or body. */
} sensation_spec;

/* Numbers of the scenario's sensations, in order. */
typedef struct {
    uint32_t *items;
    size_t count;
} sensation_set;

/* What an object does when this verb is done to it. */
typedef struct {
    uint32_t verb;
    sensation_set gives;
    uint32_t next_state; /* Or NONE. */
} response;

typedef struct {
    const char *name;  /* NULL for the one state of an object that has no `states`. */
    const char *color; /* NULL to keep the object's own. */
    sensation_set passive[PASSIVE_SENSES];
    response *responses;
    size_t response_count;
    uint64_t lasts; /* Ticks until it `becomes` the next; 0 for ever. */
    uint32_t becomes;
} object_state;

typedef struct {
    uint32_t verb;
    int64_t reach;
} action_range;

/* What makes an object smart. Objects that are alike share one. */
typedef struct {
    object_state *states;
    uint32_t state_count, first_state;
    int64_t ranges[PASSIVE_SENSES];
    action_range *reaches;
    size_t reach_count;
} nature;

/* NONE if it has no state of that name. */
uint32_t nature_find_state(const nature *self, const char *name);

typedef struct {
    sensation_set when, unless, feel;
    uint32_t after, delay, hold; /* In ticks. */
    const node *source;
} body_rule;

/* A rule without a delay comes after every rule whose feelings it reads. */
typedef struct {
    body_rule *items;
    size_t count;
} body_plan;
