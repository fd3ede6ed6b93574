/* The SDK's core: the agents of one process. Frames go in and frames come out; it has no socket. */
#pragma once

#include "common/base/random.h"
#include "common/wire/packed.h"
#include "wits/agent.h"
#include <jansson.h>

typedef struct agent_host agent_host;

/* What the SDK itself must keep in a snapshot. */
typedef struct {
    random_stream random;
    uint64_t messages_sent, notes_made;
} agent_counters;

struct wits_agent {
    agent_host *host;
    const Wits__Seat *seat; /* NULL once it is removed, until another is born with its number. */
    /* Of the seat, which a step would otherwise have to fetch from far away. */
    uint32_t number, profile;
    agent_counters counters;
    bool started, owns_seat;
    void *state;
};

struct agent_host {
    const wits_agent_kind *kind;
    const Wits__Welcome *welcome;
    VEC(const Wits__Profile *) profiles;
    VEC(wits_agent *) agents; /* By rising number. They never move, since users keep them. */
    id_list numbers;          /* Theirs. */
    arena agent_memory;
    double (*clock)(
        void);          /* In seconds. If the shell lends one, slow turns are answered in parts. */
    json_t *parameters; /* As they were last asked for, */
    const char *parameters_text; /* and what they were read from. */
    uint64_t tick;
    arena step_memory;
    Wits__Decision decision;
    bool decided; /* Otherwise the decision is empty, whatever that holds. */
    packed_writer out;
    buffer saved;  /* The state that `save` is making. */
    error failure; /* Empty while all is well. */
};

typedef bool frame_sender(void *context, const Wits__ToBroker *frame, error *err);

/* Borrows the kind and the welcome. */
agent_host *host_new(const wits_agent_kind *kind, const Wits__Welcome *welcome);

void host_destroy(agent_host *self);

/* Unless it has started. Its first turn would do this too. */
void host_start_agent(wits_agent *agent);

bool host_offers_snapshots(const wits_agent_kind *kind);

/* Handles a turn, a change of cast, a snapshot request, a restore or the past, and ignores any
 * other frame. */
bool host_handle(agent_host *self, const Wits__FromBroker *frame, frame_sender *send, void *context,
                 error *err);
