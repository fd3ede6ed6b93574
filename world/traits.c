/* Types, colours and attributes: how they change, who learns of it, and how they are described. */
#include <math.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "world/state.h"

traits *world_traits(const world *self, entity which) {
    return which.kind == A_PLACE    ? &self->place_traits[which.index]
           : which.kind == AN_AGENT ? &self->bodies[which.index].traits
                                    : &self->objects[which.index].traits;
}

const char *world_type(const world *self, entity which) {
    return names_text(&self->adjectives, world_traits(self, which)->type);
}

void traits_free(traits *self) {
    if (self->owns_attributes)
        free(self->attributes.items);
    self->owns_attributes = false;
}

void traits_reset(world *self, traits *reset, const char *type, const char *color,
                  attribute_list attributes) {
    traits_free(reset);
    reset->type = names_add(&self->adjectives, type);
    reset->color = names_add(&self->adjectives, color);
    reset->attributes = attributes;
}

void place_note_traits(world *self, uint32_t index) {
    id_list_add(&self->place_types, self->place_traits[index].type);
    vec_each (each, &self->place_traits[index].attributes)
        names_add(&self->place_attributes, each->name);
}

bool place_is_unchanged(const world *self, uint32_t index) {
    return !self->place_traits[index].owns_attributes &&
           text_equal(world_type(self, a_place(index)), map_place(self->scenario, index)->type);
}

static size_t text_size(constant value) {
    return value.kind == CONSTANT_ATOM ? strlen(value.atom) + 1 : 0;
}

static void append_copy(attribute_list *list, char **texts, attribute added) {
    if (added.value.kind == CONSTANT_ATOM) {
        const char *text = added.value.atom;
        added.value.atom = *texts;
        *texts = stpcpy(*texts, text) + 1;
    }
    list->items[list->count++] = added;
}

const attribute *traits_find_attribute(const traits *self, const char *name) {
    vec_each (each, &self->attributes)
        if (*each->name == *name && text_equal(each->name, name))
            return each;
    return NULL;
}

/* The list and the texts of its values are one allocation, so a number can take any value's place.
 */
void traits_set_attribute(traits *self, const char *name, constant value) {
    const attribute *found = traits_find_attribute(self, name);
    if (found && self->owns_attributes && value.kind != CONSTANT_ATOM) {
        self->attributes.items[found - self->attributes.items].value = value;
        return;
    }
    size_t size = text_size(value);
    size_t count = 1;
    vec_each (old, &self->attributes) {
        size += text_equal(old->name, name) ? 0 : text_size(old->value);
        count += !text_equal(old->name, name);
    }
    attribute_list updated = {memory_new(1, count * sizeof(attribute) + size), 0};
    char *texts = (char *)(updated.items + count);
    bool to_add = !constant_equal(value, constant_atom(""));
    vec_each (old, &self->attributes) {
        int order = strcmp(old->name, name);
        if (order >= 0 && to_add)
            append_copy(&updated, &texts, (attribute){name, value});
        to_add &= order < 0;
        if (order != 0)
            append_copy(&updated, &texts, *old);
    }
    if (to_add)
        append_copy(&updated, &texts, (attribute){name, value});
    traits_free(self);
    self->attributes = updated;
    self->owns_attributes = true;
}

static int64_t millimetres(constant metres) {
    return llround((metres.kind == CONSTANT_INTEGER ? (double)metres.integer : metres.decimal) *
                   METRE);
}

static Wits__Lid lid_named(constant value) {
    return text_equal(value.atom, "open") ? WITS__LID__LID_OPEN : WITS__LID__LID_CLOSED;
}

bool world_has_property(const world *self, entity which, const char *name, constant value) {
    const traits *now = world_traits(self, which);
    if (text_equal(name, "lid"))
        return self->objects[which.index].lid == lid_named(value);
    if (text_equal(name, "size"))
        return self->objects[which.index].size == millimetres(value);
    if (text_equal(name, "type") || text_equal(name, "color"))
        return text_equal(names_text(&self->adjectives, *name == 't' ? now->type : now->color),
                          value.atom);
    const attribute *found = traits_find_attribute(now, name);
    return constant_equal(value, found ? found->value : constant_atom(""));
}

void world_record_change(world *self, entity which) {
    arena_reset(&self->percept_memory);
    digest_add_message(&self->changes,
                       &world_describe(self, &self->percept_memory, which, true)->base);
    world_mark_stale(self, which);
}

/* The same for one property, whose event says whose it is. */
static void record_property(world *self, entity which, const char *name, constant value) {
    digest_add_text(&self->changes, name);
    digest_add_number(&self->changes, value.kind);
    if (value.kind == CONSTANT_ATOM)
        digest_add_text(&self->changes, value.atom);
    else
        digest_add_number(&self->changes, (uint64_t)value.integer);
    world_mark_stale(self, which);
}

static void show_to_inspectors(world *self, uint32_t index) {
    const object_spec *spec = self->objects[index].spec;
    uint32_t sides[] = {world_place_of(self, an_object(index)),
                        spec->is_door ? spec->beyond : NONE};
    bool did_so_then =
        self->scenario->plan->simulation == 0 || self->scenario->plan->simulation > 3;
    for (size_t i = 0; did_so_then && i < COUNT_OF(sides) && sides[i] != NONE; i++) {
        vec_each (agent, &world_place(self, sides[i])->agents)
            if (id_list_has(&self->bodies[*agent].inspected, index) &&
                world_shows(self, an_object(index), sides[i]))
                body_show(self, *agent, (sighting){index, INSPECTED});
    }
}

static void show_change_of_agent(world *self, uint32_t agent, bool shows) {
    body_alert(self, agent)->tells_own = true;
    if (!shows || !self->bodies[agent].present)
        return;
    self->bodies[agent].looks_changed_at = self->looks_changed_at = self->tick + 1;
    world_disturb(self, self->bodies[agent].place);
    world_change_view(self, self->bodies[agent].place);
}

static void show_change_of_place(world *self, uint32_t index, bool is_of_type) {
    if (is_of_type && !map_place(self->scenario, index)->sign)
        return;
    if (is_of_type) {
        world_place(self, index)->looks.count = 0;
        world_change_view(self, index);
    }
    for (size_t i = 0; self->places[index] && i < self->places[index]->agents.count; i++)
        body_alert(self, self->places[index]->agents.items[i])->tells_here = true;
}

void world_set(world *self, entity which, const char *name, constant value) {
    if (text_equal(name, "lid")) {
        object_set_lid(self, which.index, lid_named(value));
        return;
    }
    traits *changed = world_traits(self, which);
    bool is_news = !world_has_property(self, which, name, value);
    bool is_attribute = !text_is_among(name, WORDS("type", "color", "size"));
    if (is_attribute)
        traits_set_attribute(changed, name, value);
    else if (text_equal(name, "size"))
        self->objects[which.index].size = millimetres(value);
    else
        *(*name == 't' ? &changed->type : &changed->color) =
            names_add(&self->adjectives, value.atom);
    if (which.kind == AN_OBJECT && !is_attribute)
        object_show_change(self, which.index);
    else if (which.kind == AN_OBJECT && is_news)
        show_to_inspectors(self, which.index);
    else if (which.kind == AN_AGENT && is_news)
        show_change_of_agent(self, which.index,
                             !is_attribute ||
                                 text_is_among(name, self->bodies[which.index].cohort->shows));
    else if (which.kind == A_PLACE && is_news)
        show_change_of_place(self, which.index, !is_attribute);
    if (which.kind == A_PLACE)
        place_note_traits(self, which.index);
    if (which.kind == AN_OBJECT)
        world_record_change(self, which);
    else
        record_property(self, which, name, value);
}

static void describe_object(const world *self, arena *memory, const object *now,
                            Wits__Thing *thing) {
    thing->size = now->size;
    thing->fixed = now->spec->fixed;
    thing->lid = now->lid;
    if (now->spec->is_door)
        thing->beyond = world_name(self, a_place(now->spec->beyond));
    if (now->on_top)
        thing->on = world_name(self, now->parent);
    if (now->parent.kind == AN_AGENT)
        thing->held_by = world_name(self, now->parent);
    for (const object *at = now; at->parent.kind > A_PLACE; at = &self->objects[at->parent.index]) {
        if (!at->on_top)
            wire_append(memory, thing, inside, world_name(self, at->parent));
        if (at->parent.kind == AN_AGENT)
            break;
    }
}

Wits__Thing *world_describe(const world *self, arena *memory, entity which, bool in_detail) {
    Wits__Thing *thing = wire_new(memory, thing);
    const traits *now = world_traits(self, which);
    uint32_t within = world_place_of(self, which);
    thing->name = world_name(self, which);
    thing->type = wire_text(world_type(self, which));
    thing->color = wire_text(names_text(&self->adjectives, now->color));
    thing->inspected = in_detail;
    if (in_detail)
        thing->attributes = attributes_to_wire(memory, now->attributes, NULL, &thing->n_attributes);
    if (within != NONE)
        thing->position = point_to_wire(memory, world_position(self, which));
    if (within != NONE && which.kind != A_PLACE)
        thing->place = world_name(self, a_place(within));
    if (which.kind == AN_OBJECT)
        describe_object(self, memory, &self->objects[which.index], thing);
    return thing;
}
