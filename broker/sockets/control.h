/* The channel between the launcher and its broker: protobuf messages, each after its length, on a
 * socket pair. Either side learns of the other's death when the channel closes. */
#pragma once

#include "common/wire/wire.h"
#include "wits/control.pb-c.h"

#define ORDER(KIND, member, content) \
    WIRE_ENVELOPE(Order, order, WITS__ORDER__KIND_##KIND, member, content)
#define REPORT(KIND, member, content) \
    WIRE_ENVELOPE(Report, report, WITS__REPORT__KIND_##KIND, member, content)
#define WISH(KIND, member, content) \
    WIRE_ENVELOPE(Wish, wish, WITS__WISH__KIND_##KIND, member, content)

/* Blocks until it is all written. Returns false if the other side is gone. */
bool control_send(int channel, const ProtobufCMessage *message);

/* Whether a message, or the end of the channel, is waiting. */
bool control_is_readable(int channel, int timeout_ms);

/* Whether a small message, and some more, can be sent without waiting. */
bool control_is_writable(int channel);

/* Blocks until a message is whole. NULL if the other side is gone. */
void *control_receive(int channel, arena *memory, const ProtobufCMessageDescriptor *type);
