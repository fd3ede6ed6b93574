/* The processes that a game starts. The engine may have children of its own, so these touch no
 * other process, no signal and no variable of the environment. */
#pragma once

#include "runner/processes/children.h"
#include "scenario/scenario.h"

typedef struct {
    const cohort_spec *entry;
    uint32_t role;
    const char *label, *token;
    const char *folder; /* The run's. */
    const char *broker;
} program_order;

/* `memory` must outlive the child. */
bool programs_start(child_list *self, const program_order *order, arena *memory, error *err);
/* The role of one that has ended, or NONE. It stays on the list until children_forget. */
uint32_t programs_find_ended(child_list *self, error *how);
/* Frees the list too. With patience, they first get a while to exit. */
void programs_end(child_list *self, bool with_patience);
