/* The viewer of a run that is going on. It is a process of its own, which reads the journal, and
 * the launcher never waits for it. All zeroes is a run without one. */
#pragma once

#include "cli/launch/children.h"
#include "wits/control.pb-c.h"

typedef struct {
    child_list viewer;
    bool is_open, has_visitor;
    int channel;
    const char *address;
    Wits__Tempo tempo, first_tempo;
} gallery;

/* Starts the viewer, and prints its address. */
bool gallery_open(gallery *self, arena *memory, const char *folder, double pace_hz, error *err);

/* For poll. */
static inline int gallery_descriptor(const gallery *self) {
    return self->is_open ? self->channel : -1;
}

/* A viewer that has fallen behind misses it. */
void gallery_show_pulse(const gallery *self, const Wits__Pulse *pulse);

/* Takes one wish. Returns a tempo for the broker, or NULL. `news` is for the user, or empty. */
Wits__Tempo *gallery_listen(gallery *self, error *news);

void gallery_show_end(const gallery *self);

/* After the result has been printed: leaves the viewer to whoever may be watching, until Ctrl-C. */
void gallery_linger(gallery *self);

void gallery_close(gallery *self);
