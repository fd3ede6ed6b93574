/* Sensations, concepts and affordances, as JSON and in words. */
#pragma once

#include <jansson.h>

#include "common/base/buffer.h"
#include "wits/senses.pb-c.h"

/* A sensation is [stream, token]. NULL for a message of any other type. */
json_t *sensation_to_json(const ProtobufCMessage *message);

/* For a JSON list of sensations, which may be NULL. */
void add_sensations_json(buffer *out, const json_t *list);

void add_sensing(buffer *out, const Wits__Sensing *sensing);
void add_affordance(buffer *out, const Wits__Affordance *affordance);

/* For `concepts` of a mind, which may be NULL. */
void concepts_print(const json_t *concepts);
void concepts_print_dot(const json_t *concepts);
