/* Writes the commonest parts of a percept straight as protobuf, in the bytes that protobuf-c would
 * give. A message is its fields joined, so a part that is written once can go to many agents. */
#pragma once

#include "common/geometry.h"
#include "common/wire.h"

/* The field numbers of schemas/wits/turn.proto. */
typedef enum {
    PERCEPT_POSITION = 1,
    PERCEPT_ENTERED = 2,
    PERCEPT_OUTCOME = 3,
    PERCEPT_SURVEY = 4,
    PERCEPT_THINGS = 5,
    PERCEPT_GONE = 6,
    PERCEPT_COMPANY = 7,
    PERCEPT_POINTINGS = 8,
    PERCEPT_MESSAGES = 9,
} percept_field;

/* Each appends one field. A number that is 0 and a text that is empty are left out. */
void encode_number(buffer *out, unsigned field, uint64_t number);
void encode_text(buffer *out, unsigned field, const char *text);
void encode_point(buffer *out, unsigned field, point spot);
void encode_message(buffer *out, unsigned field, const ProtobufCMessage *message);
void encode_outcome(buffer *out, const Wits__Outcome *outcome);
/* Within a company. */
void encode_figure(buffer *out, const char *name, point position, bool in_earshot);

/* What is appended between these two becomes a message in that field. */
size_t encode_opening(buffer *out, unsigned field);
void encode_closing(buffer *out, size_t opening);
