/* The tables of places, agents and objects, and the names that lead to them. */
#include <assert.h>

#include "world/state.h"

identity *world_identity(const world *self, entity which) {
    assert(which.kind != NOWHERE && which.index < self->tables[which.kind].count);
    return which.kind == A_PLACE    ? &self->places[which.index].id
           : which.kind == AN_AGENT ? &self->bodies[which.index].id
                                    : &self->objects[which.index].id;
}

char *world_name(const world *self, entity which) {
    return wire_text(which.kind == NOWHERE ? "" : world_identity(self, which)->name);
}

entity world_renew(const world *self, entity which) {
    const identity *id = which.kind == NOWHERE ? NULL : world_identity(self, which);
    return id && id->name && id->generation == which.generation ? which : (entity){0};
}

entity world_find(const world *self, const char *name) {
    uint32_t number = names_find(&self->names, name);
    return number == NONE ? (entity){0} : world_renew(self, self->named.items[number]);
}

static void give_name(world *self, entity which, const char *name) {
    uint32_t number = names_add(&self->names, name);
    vec_extend(&self->named, (size_t)number + 1);
    self->named.items[number] = which;
    world_identity(self, which)->name = names_text(&self->names, number);
}

uint32_t world_add_row(world *self, entity_kind kind) {
    entity_table *table = &self->tables[kind];
    if (table->count == table->capacity) {
        table->capacity = MAX(2 * table->capacity, 8);
        if (kind == A_PLACE)
            self->places = memory_resize(self->places, table->capacity, sizeof(place));
        else if (kind == AN_AGENT)
            self->bodies = memory_resize(self->bodies, table->capacity, sizeof(body));
        else
            self->objects = memory_resize(self->objects, table->capacity, sizeof(object));
    }
    if (kind == A_PLACE)
        self->places[table->count] = (place){0};
    else if (kind == AN_AGENT)
        self->bodies[table->count] = (body){.doing.verb = NONE};
    else
        self->objects[table->count] = (object){0};
    return table->count++;
}

void world_fill_row(world *self, entity which, uint32_t prototype, const char *name) {
    const scenario_spec *scenario = self->scenario;
    uint64_t lot = random_for_purpose(scenario->plan->seed, "lot", name).state;
    if (which.kind == A_PLACE) {
        self->places[which.index].spec = &scenario->places.items[prototype];
    } else if (which.kind == AN_AGENT) {
        body *born = &self->bodies[which.index];
        born->spec = &scenario->agents.items[prototype];
        born->cohort = &scenario->cohorts.items[born->spec->cohort];
        born->speed = born->cohort->speed;
        born->lot = lot;
        born->eyes = random_for_purpose(scenario->plan->seed, "eyes", name);
        if (born->cohort->wakes_every_tick)
            vec_push(&self->restless, which.index);
    } else {
        const object_spec *spec = &scenario->objects.items[prototype];
        self->objects[which.index] = (object){.spec = spec,
                                              .type = names_add(&self->adjectives, spec->type),
                                              .color = names_add(&self->adjectives, spec->color),
                                              .lid = spec->lid,
                                              .attributes = spec->attributes,
                                              .attribute_count = spec->attribute_count,
                                              .lot = lot};
    }
    *world_identity(self, which) =
        (identity){.generation = which.generation, .prototype = prototype};
    give_name(self, which, name);
}

void world_clear_row(world *self, entity which) {
    identity vacant = {.generation = world_identity(self, which)->generation};
    if (which.kind == A_PLACE) {
        place *each = &self->places[which.index];
        vec_free(&each->contents);
        vec_free(&each->agents);
        vec_free(&each->changed);
        vec_free(&each->looks);
        vec_free(&each->biggest_first);
        vec_free(&each->crowd);
        vec_free(&each->smart_things);
    } else if (which.kind == AN_AGENT) {
        body *each = &self->bodies[which.index];
        if (each->cohort && each->cohort->wakes_every_tick)
            id_list_remove(&self->restless, which.index);
        if (each->listed_as_active)
            id_list_remove(&self->active, which.index);
        vec_free(&each->contents);
        vec_free(&each->doing.route);
        vec_free(&each->noticed);
        vec_free(&each->company);
        vec_free(&each->shown);
        senses_free(&each->senses);
        free(each->doing.named_target);
        free(each->seeking);
        *each = (body){.id = vacant, .doing.verb = NONE};
    } else {
        object *each = &self->objects[which.index];
        vec_free(&each->contents);
        vec_free(&each->looks);
        object_free_attributes(each);
        *each = (object){.id = vacant};
    }
}

entity world_spawn(world *self, entity prototype, const char *name) {
    assert(prototype.kind > A_PLACE && world_find(self, name).kind == NOWHERE);
    world_open_batch(self);
    id_list *vacant = &self->tables[prototype.kind].vacant;
    entity made = {prototype.kind, vacant->count > 0 ? vacant->items[--vacant->count]
                                                     : world_add_row(self, prototype.kind)};
    made.generation = world_identity(self, made)->generation;
    world_fill_row(self, made, prototype.index, name);
    if (made.kind == AN_AGENT)
        body_join(self, made.index);
    else
        effect_apply(self, &(effect){EFFECT_APPEAR, {{CONSTANT_ATOM, .atom = name}, NONE}});
    return made;
}

static void retire(world *self, entity which) {
    world_identity(self, which)->generation++;
    vec_push(&self->retired, which);
    if (which.kind == AN_OBJECT) {
        vec_each (inner, &self->objects[which.index].contents)
            retire(self, an_object(*inner));
    }
}

void world_remove(world *self, entity which) {
    assert(which.kind != A_PLACE);
    if (world_renew(self, which).kind == NOWHERE)
        return;
    world_open_batch(self);
    if (which.kind == AN_AGENT)
        body_leave(self, which.index);
    else if (world_place_of(self, which) != NONE)
        effect_apply(self, &(effect){EFFECT_REMOVE,
                                     {{CONSTANT_ATOM, .atom = world_name(self, which)}, NONE}});
    else
        object_move(self, which.index, (entity){0}, false, (point){0});
    retire(self, which);
}

void world_reclaim_rows(world *self) {
    vec_each (dead, &self->retired) {
        world_clear_row(self, *dead);
        vec_push(&self->tables[dead->kind].vacant, dead->index);
    }
    self->retired.count = 0;
}

/* A name cannot be taken out of its table, so the table is made anew once most are of the dead. */
void world_drop_stale_names(world *self) {
    size_t living = 0;
    for (entity_kind kind = A_PLACE; kind <= AN_OBJECT; kind++)
        living += self->tables[kind].count - self->tables[kind].vacant.count;
    if (self->named.count <= 2 * living)
        return;
    names old = self->names;
    self->names = (names){0};
    for (uint32_t number = 0; number < names_count(&old); number++)
        if (world_renew(self, self->named.items[number]).kind != NOWHERE)
            give_name(self, self->named.items[number], names_text(&old, number));
    self->named.count = names_count(&self->names);
    names_free(&old);
}

void world_free_entities(world *self) {
    self->restless.count = self->active.count = 0;
    for (entity row = {A_PLACE}; row.kind <= AN_OBJECT; row.kind++) {
        for (row.index = 0; row.index < self->tables[row.kind].count; row.index++)
            world_clear_row(self, row);
        vec_free(&self->tables[row.kind].vacant);
    }
    free(self->places);
    free(self->bodies);
    free(self->objects);
    door_map_free(&self->doors);
    names_free(&self->names);
    names_free(&self->adjectives);
    vec_free(&self->named);
    vec_free(&self->retired);
}
