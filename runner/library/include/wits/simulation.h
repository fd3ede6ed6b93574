/* A whole simulation in your own process: link libwits-simulation. It has the same digest as
 * `wits run`, and opens no socket. docs/embedding.md has examples.
 *
 * Each `err` may be NULL. A call clears it, or else fills it in and returns NULL or false.
 * Simulations share nothing, so a process may have any number, each on a thread of its own. */
#pragma once

#include "wits/agent.h"
#include "wits/error.h"
#include "wits/wire.pb-c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_simulation wits_simulation;

/* Your own code for the agents of one entry under `agents`, in place of its `run`. */
typedef struct {
    const char *entry;
    const wits_agent_kind *kind; /* It must outlive the simulation. */
} wits_casting;

/* Only `scenario` is required. Leave the others zero for their defaults. */
typedef struct {
    const char *scenario;        /* The path of its file. */
    const char *const *settings; /* Each is KEY=VALUE, as for --set. The list ends in NULL. */
    const char *knowledge;       /* The path of a commonsense base, as for --kb. */
    const wits_casting *cast;    /* The list ends in a zeroed one. */
    const void *saved;           /* From wits_simulation_save, to go on from there. */
    size_t saved_size;
} wits_simulation_options;

wits_simulation *wits_simulation_new(const wits_simulation_options *options, wits_error *err);
/* The same for a fork: `scenario` is the folder of a run, and `settings` hold after that tick, as
 * for `wits fork`. It is at tick 0, so step it up to there. */
wits_simulation *wits_simulation_fork(const wits_simulation_options *options, uint64_t tick,
                                      wits_error *err);
/* Before anything else: keeps the run in this new folder, or under runs/ for NULL. Returns its
 * path. */
const char *wits_simulation_record(wits_simulation *self, const char *folder, wits_error *err);
/* Stops the agents. It accepts NULL. */
void wits_simulation_free(wits_simulation *self);

/* Moves on by one tick. Returns false if the run has ended, with the status WITS_OK, or failed. */
bool wits_simulation_step(wits_simulation *self, wits_error *err);

uint64_t wits_simulation_tick(const wits_simulation *self);
bool wits_simulation_has_ended(const wits_simulation *self);

/* You play an entry that has `seat: open` and is not in `cast`. Before each step, take its frames
 * until there is none: a welcome, changes of cast, and turns. Each lasts until the next is taken.
 */
const Wits__FromBroker *wits_simulation_receive(wits_simulation *self, const char *entry);
/* An encoded Answer to a turn. An agent that gets none carries on. */
bool wits_simulation_answer(wits_simulation *self, const void *answer, size_t size,
                            wits_error *err);

/* What these three return lasts until the next step. */
/* The digest of the run so far, as `wits run` prints it. */
const char *wits_simulation_digest(wits_simulation *self);
/* Every place, agent and object as it is now. */
const Wits__State *wits_simulation_state(wits_simulation *self);
/* What happened in the world during the last step. */
Wits__Event *const *wits_simulation_events(const wits_simulation *self, size_t *count);

/* The whole simulation as bytes, which the caller releases with free. */
void *wits_simulation_save(wits_simulation *self, size_t *size, wits_error *err);

#ifdef __cplusplus
}
#endif
