/* Writes the commonest parts of a percept straight as protobuf, without building them first. */
#pragma once

#include "common/logic/terms.h"
#include "common/space/geometry.h"
#include "common/wire/wire.h"
#include "common/wire/wire_put.h"

/* Each appends one field. A number that is 0 and a text that is empty are left out. */
void encode_number(buffer *out, unsigned field, uint64_t number);
void encode_text(buffer *out, unsigned field, const char *text);
void encode_point(buffer *out, unsigned field, point spot);
void encode_attribute(buffer *out, unsigned field, const char *name, constant value);

void encode_outcome(buffer *out, const Wits__Outcome *outcome);
