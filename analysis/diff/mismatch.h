/* Compares two messages of one type by their values. */
#pragma once

#include "common/wire/wire.h"

typedef struct {
    const char *path;      /* As in things[2].position.x */
    const char *values[2]; /* As text. */
} mismatch;

/* Whether they differ, and if so, in which field first. */
bool mismatch_find(arena *memory, const ProtobufCMessage *left, const ProtobufCMessage *right,
                   mismatch *out);
