/* The launcher's child processes. Each leads a process group of its own, so Ctrl-C reaches the
 * launcher alone, and whatever a child starts can be ended with it. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#include "common/base/arena.h"

/* The descriptor at which a child finds its lifeline, or the broker its channel. */
enum { INHERITED_DESCRIPTOR = 3 };

typedef struct {
    const char *program;
    const char *const *argv; /* Ends in NULL. */
    const char *folder;
    const char *log;
    const char *token; /* May be NULL. */
    int inherited;
    /* The lifeline cannot end a child that is stopped, or that does not watch it. This can. */
    int signal_when_orphaned;
    const char *broker; /* Its address. May be NULL. */
} child_spec;

typedef struct {
    pid_t pid; /* 0 once it has been reaped. */
    const char *log;
    off_t log_start; /* Earlier processes may have written to it too. */
    bool has_failed; /* It exited with an error, or aborted, and so may have said why. */
    int signal;      /* The one that killed it, or 0. */
    bool was_killed; /* By children_end. */
    /* The caller's own: */
    uint32_t role, life;
    bool is_starting;
    bool may_have_results; /* It is a user's program, and may be writing them as it stops. */
} child;

typedef VEC(child) child_list;

/* Blocks SIGCHLD and the signals to stop, so that they are handled between other things and never
 * amid them, and returns those. */
sigset_t children_block_signals(sigset_t *before);
/* The same, but returns a descriptor on which they arrive. */
int children_catch_signals(sigset_t *before);
/* Drops what is pending, so that a second Ctrl-C cannot cut the account of the first short. */
void children_release_signals(int signals, const sigset_t *before);

/* Tells all later children of their lifeline, the knowledge base and the minds' library, and
 * makes their languages' hash tables repeat. */
void children_set_environment(arena *memory, const char *knowledge_path);
/* Left to themselves, some languages order their sets anew in each process. */
void children_set_hash_seed(const char *seed);

bool children_start(child_list *self, const child_spec *spec, uint32_t role, error *err);

/* Reaps one child that has ended, if any, and says how it ended, unless `how` is NULL. */
const child *children_reap(child_list *self, error *how);

/* Takes the path of its log out of `how`, for a log that the reader cannot open. */
void child_hide_log(const child *dead, error *how);

/* Kills any child of this role, and takes it off the list. */
void children_forget(child_list *self, uint32_t role);

/* Whether Ctrl-C, or a request to end, is waiting to be handled. */
bool children_are_interrupted(void);

/* Gives them a while to exit, kills the rest, and reaps them all. */
void children_end(child_list *self, double patience_seconds);

/* Raises the limit on open files as far as it goes, and checks that it is enough. */
bool children_check_descriptors(size_t processes, error *err);
