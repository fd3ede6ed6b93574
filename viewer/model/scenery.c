#include "viewer/model/scenery.h"

#include "common/wire/wire.h"

void scenery_free(scenery *self) {
    names_free(&self->place_names);
    names_free(&self->object_names);
    vec_free(&self->places);
    vec_free(&self->corners);
    vec_free(&self->objects);
    arena_free(&self->memory);
}

uint32_t scenery_place(scenery *self, const char *name) {
    uint32_t number = names_add(&self->place_names, name);
    if (number == self->places.count) {
        vec_push(&self->places, (Wits__Place)WITS__PLACE__INIT);
        vec_push(&self->corners, (point){0});
        self->edition++;
    }
    return number;
}

uint32_t scenery_object(scenery *self, const char *name, const char *type, int64_t size) {
    uint32_t number = names_add(&self->object_names, name);
    if (number == self->objects.count)
        vec_push(&self->objects, (prop){NULL, size});
    prop *known = &self->objects.items[number];
    if (!known->type || (!*known->type && *type)) {
        known->type = arena_text(&self->memory, type);
        self->edition++;
    }
    return number;
}

static bool is_alike(const Wits__Place *known, const Wits__Place *place) {
    area before = area_from_wire(known->area);
    area now = area_from_wire(place->area);
    return memcmp(&before, &now, sizeof now) == 0 && known->n_doors == place->n_doors &&
           (*known->type || !*place->type);
}

uint32_t scenery_describe_place(scenery *self, const Wits__Place *place) {
    uint32_t number = scenery_place(self, place->name);
    Wits__Place *known = &self->places.items[number];
    if (is_alike(known, place))
        return number;
    Wits__Place *copy = wire_copy(&self->memory, &place->base);
    copy->type = *copy->type ? copy->type : known->type;
    *known = *copy;
    self->corners.items[number] = area_from_wire(copy->area).corner;
    self->edition++;
    return number;
}

static json_t *point_to_json(const Wits__Point *wire) {
    point at = point_from_wire(wire);
    return json_pack("[III]", (json_int_t)at.x, (json_int_t)at.y, (json_int_t)at.z);
}

static json_t *place_to_json(const scenery *self, uint32_t number) {
    const Wits__Place *place = &self->places.items[number];
    json_t *doors = json_array();
    for (size_t i = 0; i < place->n_doors; i++) {
        const Wits__Door *door = place->doors[i];
        uint32_t to = names_find(&self->place_names, door->to);
        if (to != NONE)
            json_array_append_new(
                doors, json_pack("{sI so so}", "to", (json_int_t)to, "at", point_to_json(door->at),
                                 "exit", point_to_json(door->exit ? door->exit : door->at)));
    }
    area floor = area_from_wire(place->area);
    return json_pack("{ss ss s[IIIII] so}", "name", names_text(&self->place_names, number), "type",
                     place->type, "area", (json_int_t)floor.corner.x, (json_int_t)floor.corner.y,
                     (json_int_t)floor.corner.z, (json_int_t)floor.width, (json_int_t)floor.depth,
                     "doors", doors);
}

json_t *scenery_to_json(const scenery *self) {
    json_t *agents = json_array();
    json_t *places = json_array();
    json_t *objects = json_array();
    vec_each (name, &self->agents->entries)
        json_array_append_new(agents, json_string(name->text));
    for (uint32_t i = 0; i < self->places.count; i++)
        json_array_append_new(places, place_to_json(self, i));
    for (uint32_t i = 0; i < self->objects.count; i++)
        json_array_append_new(objects,
                              json_pack("{ss ss sI}", "name", names_text(&self->object_names, i),
                                        "type", self->objects.items[i].type, "size",
                                        (json_int_t)self->objects.items[i].size));
    return json_pack("{so so so}", "agents", agents, "places", places, "objects", objects);
}
