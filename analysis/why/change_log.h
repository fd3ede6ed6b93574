/* What has happened to each agent, object and place, and which earlier changes led to it. */
#pragma once

#include "analysis/why/fit.h"
#include "wits/wire.pb-c.h"

typedef struct {
    uint64_t tick;
    size_t offset; /* Of its event. */
    uint32_t size, subject;
    uint32_t earlier; /* The subject's change before this one, or NONE. */
} world_change;

/* All zeroes is an empty one. */
typedef struct {
    buffer events;             /* Encoded. */
    VEC(world_change) changes; /* In order of time. */
    names subjects;
    id_list latest; /* By subject. */
} change_log;

void change_log_free(change_log *self);
void change_log_add(change_log *self, const Wits__Batch *chunk);

/* NONE if nothing has happened to it. */
uint32_t change_log_latest(const change_log *self, const char *subject);
/* NONE if that tick has no such change. */
uint32_t change_log_find(const change_log *self, uint64_t tick, const Wits__Event *event);
NEVER_NULL const Wits__Event *change_log_event(const change_log *self, uint32_t change,
                                               arena *memory);

/* The subject's changes by that tick that meet every word, the best first. Returns that one's
 * score. */
unsigned change_log_search(const change_log *self, const char *subject, wording *asked,
                           uint64_t tick, id_list *out);

/* The changes that made the facts of this one's match true. */
void change_log_list_causes(const change_log *self, uint32_t change, id_list *out);
