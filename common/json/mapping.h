/* Protobuf's standard JSON mapping, for any message of the schemas. */
#pragma once

#include <jansson.h>

#include "common/wire/wire.h"

/* Names are in lowerCamelCase, and fields that hold their default are left out. */
json_t *wire_to_json(const ProtobufCMessage *message);

/* Takes every spelling that the standard allows, but no value that wire_check would refuse. The
 * error names the field. The message lives in `memory`. */
void *wire_from_json(arena *memory, const ProtobufCMessageDescriptor *type, slice text, error *err);
