/* What the launcher's files share. */
#pragma once

#include "common/base/random.h"
#include "runner/launch/launch.h"
#include "runner/launch/network.h"
#include "runner/processes/clients.h"

typedef struct {
    const loaded_scenario *loaded;
    const launch_options *options;
    launch_result *result;
    Wits__Plan *plan;
    arena *memory;
    const char *knowledge_path; /* The run's own. */
    network_setup network;
    uint64_t usual_packing; /* Of built-in agents. */
    const char
        *address; /* For other hosts, if there is a network. NULL until the broker listens. */
    client_setting clients;
    child_list children;
    int channel, signals, lifeline[2];

    VEC(Wits__Start *) orders;
    size_t orders_done, orders_reported;
    random_stream disorder; /* For --jitter. */
    bool interrupted, has_open_seats;
    bool has_json_programs, has_advised_flushing;
    bool awaits_launched_workers;
    size_t last_words_shown;
    bool shows_progress;
    size_t refusals_shown, mishaps_shown;
} supervisor;

/* seating.c */
const cohort_spec *seating_cohort(const supervisor *self, const Wits__Ticket *ticket);
/* How many of its agents one process starts with, at most. */
uint64_t seating_most_packed(const supervisor *self, const cohort_spec *cohort);
const char *ticket_label(supervisor *self, const Wits__Ticket *ticket);
bool seating_issue_tickets(supervisor *self, error *err);
bool seating_start_broker(supervisor *self, error *err);
/* Once the broker listens. */
bool seating_prepare(supervisor *self, error *err);
bool seating_start_next(supervisor *self, error *err);

/* offers.c */
void offers_print(supervisor *self);
/* For people on stderr, and for programs in a file that only this user can read. */
bool offer_open_seats(supervisor *self, error *err);

/* cluster.c: starts them, or says how to. */
bool cluster_summon(supervisor *self, error *err);
/* Asks their launcher to end. Killed, it could not withdraw its job or stop its hosts. */
void cluster_recall(const supervisor *self);
/* Whether a launched worker has died with an error, and which. */
bool cluster_find_failure(const supervisor *self, error *failure);

/* watching.c: returns once the broker has summed up, or is lost. */
bool watch_run(supervisor *self, error *err);
