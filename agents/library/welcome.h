/* The built-in agent trusts its Welcome, since a broker's comes from a checked scenario. A caller's
 * may come from anywhere. */
#pragma once

#include "boundary.h"

/* The welcome cut down to one seat, and fit for the built-in agent. NULL if it cannot be. */
const Wits__Welcome *welcome_for_seat(arena *memory, wits_bytes encoded, const char *seat,
                                      error *err);

/* Decodes a caller's bytes, if they pass wire_check. */
void *decode_checked(arena *memory, const ProtobufCMessageDescriptor *type, wits_bytes encoded,
                     error *err);
