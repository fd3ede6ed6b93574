/* Random changes to encoded protobuf, guided by the schema. Results last until mutation_free. */
#pragma once

#include "common/base/random.h"
#include "script.h"

typedef struct {
    const ProtobufCFieldDescriptor *type;
    uint64_t number; /* A varint's value. */
    slice bytes;     /* Any other's. */
    unsigned wire_type;
} encoded_field;

typedef VEC(encoded_field) field_list;

typedef struct {
    random_stream random;
    byte_mutator *mutate_bytes;
    field_list donors; /* Values from elsewhere in the input, so that names mean something. */
    arena memory;
} mutation;

size_t mutation_below(mutation *self, size_t bound);
void mutation_add_donors(mutation *self, const ProtobufCMessageDescriptor *type, slice bytes);
void mutation_free(mutation *self);

slice mutate_raw(mutation *self, slice bytes);
slice mutate_message(mutation *self, const ProtobufCMessageDescriptor *type, slice bytes);
