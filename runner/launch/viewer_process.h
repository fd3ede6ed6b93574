/* The viewer of a run that is going on. It is a process of its own, which reads the journal, and
 * the launcher never waits for it. All zeroes is a run without one. */
#pragma once

#include "runner/processes/children.h"
#include "wits/control.pb-c.h"

typedef struct {
    child_list viewer;
    bool is_open, has_visitor;
    int channel;
    const char *address;
    Wits__Tempo tempo, first_tempo;
} viewer_process;

/* Starts the viewer, and prints its address. */
bool viewer_process_open(viewer_process *self, arena *memory, const char *folder, double pace_hz,
                         error *err);

/* For poll. */
static inline int viewer_process_descriptor(const viewer_process *self) {
    return self->is_open ? self->channel : -1;
}

/* A viewer that has fallen behind misses it. */
void viewer_process_show_pulse(const viewer_process *self, const Wits__Pulse *pulse);

/* Takes one wish. Returns a tempo for the broker, or NULL. `news` is for the user, or empty. */
Wits__Tempo *viewer_process_listen(viewer_process *self, error *news);

void viewer_process_show_end(const viewer_process *self);

/* After the result has been printed: leaves the viewer to whoever may be watching, until Ctrl-C. */
void viewer_process_linger(viewer_process *self);

void viewer_process_close(viewer_process *self);
