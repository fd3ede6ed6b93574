/* The agents' named alarms. The broker keeps them, so that they ring in any world. All zeroes is
 * none. */
#pragma once

#include "broker/core/mail.h"
#include "common/base/heap.h"

typedef struct {
    char *name;
    uint64_t tick;
} named_alarm;

typedef struct {
    VEC(named_alarm) set; /* By name. */
    uint64_t queued_for;  /* No later than the first of them; 0 if it is not in the queue. */
} alarm_list;

typedef struct {
    VEC(alarm_list) by_agent;
    heap queue; /* Of agents; some entries are stale. */
} alarm_clock;

/* Whether the decision's alarms stay within the limits. */
bool alarms_allow(const alarm_clock *self, uint32_t agent, const Wits__Decision *decision,
                  error *err);
/* One whose tick has passed rings on the next. */
void alarms_set(alarm_clock *self, uint32_t agent, Wits__Alarm *const *alarms, size_t count);
void alarms_drop(alarm_clock *self, uint32_t agent);

/* Into the mailboxes of those who are present. */
void alarms_ring(alarm_clock *self, uint64_t tick, post_office *post);

void alarms_save(const alarm_clock *self, arena *memory, Wits__Checkpoint *saved);
void alarms_free(alarm_clock *self);
