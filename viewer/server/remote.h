/* A live viewer's end of its channel to the launcher, whose end is runner/launch/viewer_process.h.
 */
#pragma once

#include <jansson.h>

#include "broker/sockets/control.h"

typedef struct {
    int channel; /* -1 for a viewer that stands alone. */
    enum { RUN_NOT_BEGUN, RUN_GOING, RUN_OVER } stage;
    uint64_t tick;
    Wits__Tempo tempo;
    bool has_visitor;
} remote;

/* Takes what the launcher has sent. Returns false if it has gone. */
bool remote_listen(remote *self);

/* Each of these three does nothing for a viewer that stands alone. */
void remote_tell(const remote *self, const Wits__Wish *wish);
void remote_tell_of_visitor(remote *self);
/* Returns whether there is a run to obey it. */
bool remote_set_tempo(remote *self, Wits__Tempo tempo);

/* Whether the run leaves the processor alone. */
bool remote_is_paused(const remote *self);

json_t *remote_to_json(const remote *self);
