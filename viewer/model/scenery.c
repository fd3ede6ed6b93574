#include "viewer/model/scenery.h"

#include "common/wire/wire.h"
#include "scenario/map.h"

static void set_stage(scenery *self, const scenario_spec *scenario) {
    arena memory = {0};
    for (uint32_t i = 0; i < scenario->places.count; i++) {
        arena_reset(&memory);
        Wits__Place *place = map_describe(scenario, &memory, i, NULL);
        place->type = wire_text(scenario->places.items[i].type);
        scenery_describe_place(self, place);
    }
    arena_free(&memory);
    vec_each (grid, &scenario->grids)
        vec_push(&self->grid_looks,
                 looks_number(&self->looks, A_PLACE, grid->cell.type, "", grid->cell.attributes));
    vec_each (spec, &scenario->objects)
        scenery_object(
            self, spec->name,
            (prop){spec->type, spec->size, spec->key, spec->is_door ? spec->beyond : NONE});
}

void scenery_init(scenery *self, const names *agents, const scenario_spec *scenario) {
    *self = (scenery){scenario, .first_born = names_count(agents)};
    names_add(&self->words, "");
    vec_each (name, &agents->entries)
        vec_push(&self->agent_by_row, names_add(&self->agents, name->text));
    if (scenario)
        set_stage(self, scenario);
}

void scenery_free(scenery *self) {
    names_free(&self->agents);
    names_free(&self->place_names);
    names_free(&self->object_names);
    names_free(&self->words);
    vec_free(&self->agent_by_row);
    vec_free(&self->places);
    vec_free(&self->objects);
    vec_free(&self->grid_looks);
    looks_free(&self->looks);
    arena_free(&self->memory);
}

void scenery_take_births(scenery *self, const Wits__Batch *chunk) {
    for (size_t i = 0; i < chunk->n_born; i++) {
        const Wits__Birth *birth = chunk->born[i];
        if (birth->agent > self->agent_by_row.count)
            continue;
        vec_extend(&self->agent_by_row, (size_t)birth->agent + 1);
        self->agent_by_row.items[birth->agent] = names_add(&self->agents, birth->name);
        self->edition++;
    }
}

uint32_t scenery_agent_in(const scenery *self, uint32_t row) {
    return row < self->agent_by_row.count ? self->agent_by_row.items[row] : NONE;
}

static uint32_t first_cell(const scenery *self) {
    return self->scenario ? (uint32_t)self->scenario->places.count : 0;
}

static uint32_t cell_count(const scenery *self) {
    return self->scenario ? self->scenario->cell_count : 0;
}

/* NULL for a cell. */
static Wits__Place *listed_place(const scenery *self, uint32_t place) {
    if (place >= first_cell(self) && place - first_cell(self) < cell_count(self))
        return NULL;
    return &self->places.items[place < first_cell(self) ? place : place - cell_count(self)];
}

/* NONE if it is not known. */
static uint32_t find_place(const scenery *self, const char *name) {
    uint32_t listed = names_find(&self->place_names, name);
    if (listed == NONE)
        return self->scenario ? map_find_cell(self->scenario, name) : NONE;
    return listed < first_cell(self) ? listed : listed + cell_count(self);
}

uint32_t scenery_place(scenery *self, const char *name) {
    if (find_place(self, name) == NONE) {
        names_add(&self->place_names, name);
        vec_push(&self->places, (Wits__Place)WITS__PLACE__INIT);
        self->edition++;
    }
    return find_place(self, name);
}

uint32_t scenery_object(scenery *self, const char *name, prop described) {
    uint32_t number = names_add(&self->object_names, name);
    if (number == self->objects.count)
        vec_push(&self->objects, (prop){NULL, described.size, described.key, described.beyond});
    prop *known = &self->objects.items[number];
    if (!known->type || (!*known->type && *described.type)) {
        known->type = names_text(&self->words, scenery_word(self, described.type, 0));
        self->edition++;
    }
    return number;
}

uint32_t scenery_word(scenery *self, const char *text, uint32_t likely) {
    if (!*text)
        return 0;
    return strcmp(names_text(&self->words, likely), text) == 0 ? likely
                                                               : names_add(&self->words, text);
}

static bool is_alike(const Wits__Place *known, const Wits__Place *place) {
    area before = area_from_wire(known->area);
    area now = area_from_wire(place->area);
    return memcmp(&before, &now, sizeof now) == 0 && known->n_doors == place->n_doors &&
           (*known->type || !*place->type);
}

uint32_t scenery_describe_place(scenery *self, const Wits__Place *place) {
    uint32_t number = scenery_place(self, place->name);
    Wits__Place *known = listed_place(self, number);
    if (!known || is_alike(known, place))
        return number;
    Wits__Place *copy = wire_copy(&self->memory, &place->base);
    copy->type = *copy->type ? copy->type : known->type;
    *known = *copy;
    self->edition++;
    return number;
}

point scenery_corner(const scenery *self, uint32_t place) {
    const Wits__Place *listed = listed_place(self, place);
    return (listed ? area_from_wire(listed->area) : map_area(self->scenario, place)).corner;
}

static json_t *point_to_json(const Wits__Point *wire) {
    point at = point_from_wire(wire);
    return json_pack("[III]", (json_int_t)at.x, (json_int_t)at.y, (json_int_t)at.z);
}

static json_t *area_to_json(area floor) {
    return json_pack("[IIIII]", (json_int_t)floor.corner.x, (json_int_t)floor.corner.y,
                     (json_int_t)floor.corner.z, (json_int_t)floor.width, (json_int_t)floor.depth);
}

static json_t *place_to_json(const scenery *self, uint32_t listed) {
    const Wits__Place *place = &self->places.items[listed];
    json_t *doors = json_array();
    for (size_t i = 0; i < place->n_doors; i++) {
        const Wits__Door *door = place->doors[i];
        uint32_t to = find_place(self, door->to);
        if (to != NONE)
            json_array_append_new(
                doors, json_pack("{sI so so}", "to", (json_int_t)to, "at", point_to_json(door->at),
                                 "exit", point_to_json(door->exit ? door->exit : door->at)));
    }
    return json_pack("{ss ss so so}", "name", names_text(&self->place_names, listed), "type",
                     place->type, "area", area_to_json(area_from_wire(place->area)), "doors",
                     doors);
}

static json_t *grid_to_json(const scenery *self, size_t number) {
    const grid_spec *grid = &self->scenario->grids.items[number];
    return json_pack("{ss sI sI sI so so}", "name", grid->cell.name, "first",
                     (json_int_t)grid->first, "columns", (json_int_t)grid->width, "rows",
                     (json_int_t)grid->height, "area", area_to_json(grid->cell.area), "look",
                     look_to_json(&self->looks, self->grid_looks.items[number]));
}

static json_t *object_to_json(const scenery *self, uint32_t number) {
    const prop *known = &self->objects.items[number];
    return json_pack("{ss ss sI ss* so*}", "name", names_text(&self->object_names, number), "type",
                     known->type, "size", (json_int_t)known->size, "key", known->key, "beyond",
                     known->beyond == NONE ? NULL : json_integer(known->beyond));
}

json_t *scenery_to_json(const scenery *self) {
    json_t *agents = json_array();
    json_t *places = json_array();
    json_t *grids = json_array();
    json_t *objects = json_array();
    vec_each (name, &self->agents.entries)
        json_array_append_new(agents, json_string(name->text));
    for (uint32_t i = 0; i < self->places.count; i++)
        json_array_append_new(places, place_to_json(self, i));
    for (size_t i = 0; i < self->grid_looks.count; i++)
        json_array_append_new(grids, grid_to_json(self, i));
    for (uint32_t i = 0; i < self->objects.count; i++)
        json_array_append_new(objects, object_to_json(self, i));
    return json_pack("{so sI so so so so}", "agents", agents, "first_born",
                     (json_int_t)self->first_born, "places", places, "grids", grids, "objects",
                     objects, "traits", looks_ranges_to_json(&self->looks));
}
