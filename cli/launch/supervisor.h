/* What the launcher's files share. */
#pragma once

#include "cli/launch/children.h"
#include "cli/launch/launch.h"

/* A child's role is the index of its ticket, or one of these. */
#define ROLE_BROKER (NONE - 1)
#define ROLE_WORLD (NONE - 2)

typedef struct {
    const loaded_scenario *loaded;
    const launch_options *options;
    launch_result *result;
    Wits__Plan *plan;
    arena *memory;
    const char *own_program;
    const char *endpoint; /* NULL until the broker listens. */
    child_list children;
    int channel, signals, lifeline[2];

    id_list unstarted; /* Roles, last first. */
    bool interrupted, has_open_seats;
    size_t last_words_shown;
    bool shows_progress;
    size_t incidents_shown;
} supervisor;

/* seating.c */
bool issue_tickets(supervisor *self, error *err);
bool start_broker(supervisor *self, error *err);
/* Lists the roles to start, or says how to start them by hand. */
bool prepare_clients(supervisor *self, error *err);
bool start_next_client(supervisor *self, error *err);

/* watching.c: returns once the broker has summed up, or is lost. */
bool watch_run(supervisor *self, error *err);
