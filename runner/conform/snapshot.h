/* Asks the program under test for a snapshot, checks it, and hands it back. */
#pragma once

#include "runner/conform/session.h"

typedef struct {
    uint64_t tick;
    bool unsupported;
    VEC(buffer) states; /* By agent. */
} taken_snapshot;

/* Fills in the snapshot of `self->tick`. The seats are numbered from 1, and each has had a turn. */
bool snapshot_take(session *link, taken_snapshot *self, uint32_t seats, double seconds, error *err);
void snapshot_restore(session *link, const taken_snapshot *self);
void snapshot_free(taken_snapshot *self);
