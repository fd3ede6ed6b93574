/* An input that is a sequence of steps. Each is its kind, whom it concerns, a length of two bytes,
 * and a payload. The first step's payload sets the scene, so a finding needs no other file. */
#pragma once

#include "fuzz.h"

typedef struct {
    uint8_t kind, who;
    slice payload;
} script_step;

/* Cuts the next step off `rest`. */
bool script_next(slice *rest, script_step *step);

/* Leaves out a payload that is too long. */
void script_add(buffer *script, script_step step);
void script_add_message(buffer *script, unsigned step_kind, uint32_t who,
                        const ProtobufCMessage *payload);

typedef size_t byte_mutator(uint8_t *bytes, size_t size, size_t room);

/* Changes steps, or fields within their payloads, and keeps every length around them right: a
 * change of raw bytes seldom gets past protobuf's framing. Returns the new size. */
size_t script_mutate(const fuzz_target *target, uint8_t *bytes, size_t size, size_t room,
                     unsigned seed, byte_mutator *mutate_bytes);
