/* One body's rules at work. They need attention only when a sensation changes or when
 * `feelings_due` says so, which lets a quiet body sleep. */
#pragma once

#include "scenario/smart.h"

typedef struct {
    uint64_t from, until; /* `until` is the first tick without the feeling. */
} spell;

typedef struct {
    bool is_met;
    uint64_t met_since;
    VEC(spell) spells; /* Still to come or to end, from times when it was met before. */
} rule_progress;

/* All zeroes is a body that has felt nothing. */
typedef VEC(rule_progress) feelings;

/* A set of the scenario's sensations, for putting one tick's together. */
typedef struct {
    bool *holds; /* By number. */
    id_list members;
} sensation_pool;

void pool_add(sensation_pool *self, const sensation_set *more);
void pool_clear(sensation_pool *self);

/* Adds what the body feels at this tick to the sensations from outside. */
void feelings_update(feelings *self, const body_plan *rules, uint64_t tick, sensation_pool *sensed);

/* The next tick at which time alone changes a feeling, or 0 for never. */
uint64_t feelings_due(const feelings *self, const body_plan *rules, uint64_t tick);

void feelings_free(feelings *self);
