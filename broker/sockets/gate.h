/* The ZAP handler: of the clients that finish a CURVE handshake, it lets in the listed keys alone.
 * Without one, ZeroMQ admits any key. */
#pragma once

#include "common/wire/wire.h"
#include "wits/control.pb-c.h"

typedef struct {
    const Wits__Network *network;
    void *socket; /* NULL unless it is open. */
} gate;

/* Makes CURVE the rule for whatever `guarded` binds from now on. */
bool gate_open(gate *self, void *context, void *guarded, const Wits__Network *network, error *err);

/* Answers waiting handshakes, up to one that it refuses. Returns whether there was such a one. */
bool gate_turn_away(gate *self, error *why);

/* Gives a launched worker's own key one of the blank passes, if any is left. With the last of them,
 * the key that the launcher handed out stops opening the gate. */
bool gate_enrol(Wits__Network *network, arena *memory, slice key);

/* `user_id` is the property of a message. NULL if that came by another way than the gate. */
const Wits__Pass *gate_pass_of(const gate *self, const char *user_id);

void gate_close(gate *self);
