/* What there is to draw: a run's places and objects, numbered as the frame store numbers them. */
#pragma once

#include <jansson.h>

#include "common/base/names.h"
#include "common/space/geometry.h"

typedef struct {
    const char *type;
    int64_t size;
} prop;

/* Set `agents`, and zero the rest. */
typedef struct {
    const names *agents;
    names place_names, object_names;
    VEC(Wits__Place) places;
    VEC(point) corners; /* By place. */
    VEC(prop) objects;
    uint64_t edition; /* Rises with every change. */
    arena memory;
} scenery;

void scenery_free(scenery *self);

/* Each adds it if it is new, and returns its number. */
uint32_t scenery_place(scenery *self, const char *name);
uint32_t scenery_object(scenery *self, const char *name, const char *type, int64_t size);

/* Takes its area and its doors, and its type if it has one. */
uint32_t scenery_describe_place(scenery *self, const Wits__Place *place);

/* `agents`, `places` and `objects`. The caller owns the result. */
json_t *scenery_to_json(const scenery *self);
