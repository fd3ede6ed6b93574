/* Sensations as they go over the wire. */
#pragma once

#include "common/base/buffer.h"
#include "wits/senses.pb-c.h"

typedef enum { SENSE_LOOK, SENSE_LISTEN, SENSE_SMELL, PASSIVE_SENSES } passive_sense;
extern const char *const passive_sense_names[PASSIVE_SENSES + 1];

/* PASSIVE_SENSES for any other action. */
passive_sense passive_sense_named(const char *action);

/* For sorting pointers to sensations: by stream, then by token. */
int compare_wire_sensations(const void *left, const void *right);

/* Appends them in words, as in "STREAM TOKEN and TOKEN, STREAM TOKEN". */
void sensations_add_words(buffer *out, Wits__Sensation *const *sorted, size_t count);
