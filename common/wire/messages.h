/* Has the compiler make a function of its own for each type of message, out of one that takes any
 * field. Its descriptor is then a constant, and all that depends on that is settled when Wits is
 * built. docs/performance.md has what this gains.
 *
 * EACH_MESSAGE(X) is X(Name, descriptor, initializer) for each type. EACH_FIELD_OF_Name(X) is
 * X(id, inner, DESCRIPTOR...) for each field in rising order, where `inner` is its message_type. */
#pragma once

#include "message_tables.h"

#define MESSAGE_TYPE(Name, ...) MESSAGE_##Name,
typedef enum { EACH_MESSAGE(MESSAGE_TYPE) NO_MESSAGE } message_type;

message_type message_type_of(const ProtobufCMessageDescriptor *descriptor);

#define CONSTANT_FIELD(...) static const ProtobufCFieldDescriptor field = {__VA_ARGS__}
