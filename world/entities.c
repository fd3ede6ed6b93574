/* The tables of places, agents and objects, and the names that lead to them. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "world/state.h"

identity *world_identity(const world *self, entity which) {
    assert(which.kind > A_PLACE && which.index < self->tables[which.kind].count);
    return which.kind == AN_AGENT ? &self->bodies[which.index].id : &self->objects[which.index].id;
}

char *world_name(const world *self, entity which) {
    return wire_text(which.kind == NOWHERE   ? ""
                     : which.kind == A_PLACE ? map_name(self->scenario, which.index)
                                             : world_identity(self, which)->name);
}

entity world_renew(const world *self, entity which) {
    if (which.kind <= A_PLACE)
        return which;
    const identity *id =
        which.index < self->tables[which.kind].count ? world_identity(self, which) : NULL;
    return id && id->name && id->generation == which.generation ? which : (entity){0};
}

entity world_find(const world *self, const char *name) {
    uint32_t cell = map_find_cell(self->scenario, name);
    if (cell != NONE)
        return a_place(cell);
    uint32_t number = names_find(&self->names, name);
    return number == NONE ? (entity){0} : world_renew(self, self->named.items[number]);
}

static void give_name(world *self, entity which, const char *name) {
    uint32_t number = names_add(&self->names, name);
    vec_extend(&self->named, (size_t)number + 1);
    self->named.items[number] = which;
    if (which.kind != A_PLACE)
        world_identity(self, which)->name = names_text(&self->names, number);
}

place *world_add_place(const world *self, uint32_t index) {
    return self->places[index] = memory_new(1, sizeof(place));
}

uint32_t world_add_row(world *self, entity_kind kind) {
    entity_table *table = &self->tables[kind];
    if (table->count == table->capacity) {
        table->capacity = MAX(2 * table->capacity, 8);
        if (kind == AN_AGENT)
            self->bodies = memory_resize(self->bodies, table->capacity, sizeof(body));
        else
            self->objects = memory_resize(self->objects, table->capacity, sizeof(object));
    }
    if (kind == AN_AGENT)
        self->bodies[table->count] = (body){.doing.verb = NONE};
    else
        self->objects[table->count] = (object){0};
    return table->count++;
}

void world_fill_row(world *self, entity which, uint32_t prototype, const char *name) {
    const scenario_spec *scenario = self->scenario;
    uint64_t lot = random_for_purpose(scenario->plan->seed, "lot", name).state;
    if (which.kind == AN_AGENT) {
        body *born = &self->bodies[which.index];
        const cohort_spec *cohort = born->cohort = &scenario->cohorts.items[prototype];
        traits_reset(self, &born->traits, cohort->type, cohort->color, cohort->attributes);
        born->speed = cohort->speed;
        born->lot = lot;
        born->eyes = random_for_purpose(scenario->plan->seed, "eyes", name);
        if (cohort->wakes_every_tick)
            vec_push(&self->restless, which.index);
    } else {
        const object_spec *spec = scenario_prototype(scenario, prototype);
        object *made = &self->objects[which.index];
        *made = (object){.spec = spec, .size = spec->size, .lid = spec->lid, .lot = lot};
        traits_reset(self, &made->traits, spec->type, spec->color, spec->attributes);
        made->parent = spec->is_door ? spec->start.parent : (entity){0};
        made->position = spec->is_door ? spec->start.spot : (point){0};
    }
    *world_identity(self, which) =
        (identity){.generation = which.generation, .prototype = prototype};
    give_name(self, which, name);
}

void world_add_entities(world *self) {
    const scenario_spec *scenario = self->scenario;
    uint32_t count = self->tables[A_PLACE].count = scenario_count(scenario, A_PLACE);
    self->places = memory_new(count, sizeof *self->places);
    self->place_traits = memory_new(count, sizeof *self->place_traits);
    self->place_marks = memory_new(count, sizeof *self->place_marks);
    for (uint32_t index = 0; index < count; index++) {
        const place_spec *spec = map_place(scenario, index);
        if (index > 0 && spec == map_place(scenario, index - 1)) {
            self->place_traits[index] = self->place_traits[index - 1];
        } else {
            traits_reset(self, &self->place_traits[index], spec->type, "", spec->attributes);
            place_note_traits(self, index);
        }
        if (index < scenario->places.count)
            give_name(self, a_place(index), spec->name);
    }
    vec_each (agent, &scenario->agents)
        world_fill_row(self, an_agent(world_add_row(self, AN_AGENT)), agent->cohort, agent->name);
    for (uint32_t index = 0; index < scenario->objects.count; index++)
        world_fill_row(self, an_object(world_add_row(self, AN_OBJECT)), index,
                       scenario->objects.items[index].name);
}

void world_clear_row(world *self, entity which) {
    identity vacant = {.generation = world_identity(self, which)->generation};
    traits_free(world_traits(self, which));
    if (which.kind == AN_AGENT) {
        body *each = &self->bodies[which.index];
        vec_free(&each->contents);
        vec_free(&each->doing.route);
        vec_free(&each->noticed);
        vec_free(&each->inspected);
        vec_free(&each->shown);
        vec_free(&each->ties);
        vec_free(&each->hidden);
        senses_free(&each->senses);
        free(each->doing.named_target);
        free(each->seeking);
        *each = (body){.id = vacant, .doing.verb = NONE};
    } else {
        object *each = &self->objects[which.index];
        vec_free(&each->contents);
        vec_free(&each->looks);
        *each = (object){.id = vacant};
    }
}

/* A name is never given twice, so that the log can speak of the dead. */
static const char *next_name(world *self, uint32_t stem) {
    for (;;) {
        const char *name =
            arena_format(&self->tick_memory, "%s_%" PRIu64, names_text(&self->stems, stem),
                         ++self->last_numbers.items[stem]);
        if (names_find(&self->scenario->names, name) == NONE &&
            map_find_cell(self->scenario, name) == NONE)
            return name;
        arena_give_back(&self->tick_memory, name);
    }
}

making world_make(world *self, entity_kind kind, uint32_t prototype, const char *stem) {
    id_list *vacant = &self->tables[kind].vacant;
    making next = {{kind}, vacant->count == 0, .stem = names_add(&self->stems, stem)};
    vec_extend(&self->last_numbers, (size_t)next.stem + 1);
    next.made.index = next.is_new_row ? world_add_row(self, kind) : vacant->items[--vacant->count];
    next.made.generation = world_identity(self, next.made)->generation;
    world_fill_row(self, next.made, prototype, next_name(self, next.stem));
    next.number_before = self->last_numbers.items[next.stem] - 1;
    return next;
}

void world_unmake(world *self, making last) {
    entity_table *table = &self->tables[last.made.kind];
    self->named.items[names_find(&self->names, world_name(self, last.made))] = (entity){0};
    self->last_numbers.items[last.stem] = last.number_before;
    if (last.made.kind == AN_AGENT && self->bodies[last.made.index].cohort->wakes_every_tick)
        self->restless.count--;
    world_clear_row(self, last.made);
    if (last.is_new_row)
        table->count--;
    else
        vec_push(&table->vacant, last.made.index);
}

void world_retire(world *self, entity which) {
    if (which.index < scenario_count(self->scenario, which.kind))
        return;
    world_identity(self, which)->generation++;
    vec_push(&self->retired, which);
}

static void drop_vacant(const world *self, id_list *agents) {
    uint32_t kept = 0;
    vec_each (agent, agents)
        if (self->bodies[*agent].id.name)
            agents->items[kept++] = *agent;
    agents->count = kept;
}

void world_reclaim_rows(world *self) {
    bool has_dead_agents = false;
    vec_each (dead, &self->retired) {
        world_clear_row(self, *dead);
        vec_push(&self->tables[dead->kind].vacant, dead->index);
        has_dead_agents |= dead->kind == AN_AGENT;
    }
    self->retired.count = 0;
    if (has_dead_agents) {
        drop_vacant(self, &self->restless);
        drop_vacant(self, &self->active);
    }
}

/* A name cannot be taken out of its table, so the table is made anew once most are of the dead. */
void world_drop_stale_names(world *self) {
    size_t living = self->scenario->places.count;
    for (entity_kind kind = AN_AGENT; kind <= AN_OBJECT; kind++)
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

static void place_destroy(place *self) {
    if (!self)
        return;
    vec_free(&self->contents);
    vec_free(&self->agents);
    vec_free(&self->changed);
    vec_free(&self->looks);
    vec_free(&self->biggest_first);
    vec_free(&self->crowd);
    vec_free(&self->smart_things);
    free(self);
}

void world_free_entities(world *self) {
    for (uint32_t index = 0; index < self->tables[A_PLACE].count; index++) {
        place_destroy(self->places[index]);
        traits_free(&self->place_traits[index]);
    }
    for (entity row = {AN_AGENT}; row.kind <= AN_OBJECT; row.kind++) {
        for (row.index = 0; row.index < self->tables[row.kind].count; row.index++)
            world_clear_row(self, row);
        vec_free(&self->tables[row.kind].vacant);
    }
    free((void *)self->places);
    free(self->place_traits);
    vec_free(&self->place_types);
    names_free(&self->place_attributes);
    free(self->place_marks);
    free(self->bodies);
    free(self->objects);
    names_free(&self->names);
    names_free(&self->adjectives);
    names_free(&self->stems);
    vec_free(&self->last_numbers);
    vec_free(&self->named);
    vec_free(&self->retired);
}
