/* A look is a type, a colour and attributes. Each has a number, so that a million cells which look
 * alike cost little. All zeroes is an empty table. */
#pragma once

#include <jansson.h>

#include "common/base/buffer.h"
#include "common/base/names.h"
#include "scenario/entity.h"

typedef struct {
    names known;
    json_t *ranges;   /* By kind and then by trait: the values that it has had. */
    uint64_t edition; /* Rises when those grow. */
    buffer key;
} looks;

void looks_free(looks *self);

/* From 1. */
uint32_t looks_number(looks *self, entity_kind kind, const char *type, const char *color,
                      attribute_list attributes);

/* The caller owns these. Number 0 gives an empty object. */
json_t *look_to_json(const looks *self, uint32_t number);
json_t *looks_ranges_to_json(const looks *self);
