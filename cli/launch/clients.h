/* The world's process and the agents', as the launcher and a worker both start them. */
#pragma once

#include "cli/launch/children.h"
#include "wits/worker.pb-c.h"

/* A child's role is the index of its ticket, or one of these. */
#define ROLE_BROKER (NONE - 1)
#define ROLE_WORLD (NONE - 2)
#define ROLE_CLUSTER (NONE - 3)

typedef struct {
    const char *own_program, *endpoint;
    int lifeline;
} client_setting;

/* Ends any earlier process of the same role first. */
bool client_start(child_list *children, const client_setting *setting, const Wits__Start *start,
                  const char *log, error *err);

/* Borrows `how`. */
Wits__Death client_death(const child *dead, error *how);
