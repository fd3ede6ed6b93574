/* The tree of what lies in or on what, and changes to it. */
#include "common/base/text.h"
#include "common/logic/scene.h"
#include "common/wire/digest.h"
#include "world/state.h"

/* The outermost object around this one, which may be itself. */
static const object *outermost(const world *self, uint32_t index) {
    const object *at = &self->objects[index];
    while (at->parent.kind == AN_OBJECT)
        at = &self->objects[at->parent.index];
    return at;
}

uint32_t world_place_of(const world *self, entity which) {
    if (which.kind == AN_OBJECT)
        which = outermost(self, which.index)->parent;
    if (which.kind == AN_AGENT)
        return self->bodies[which.index].present ? self->bodies[which.index].place : NONE;
    return which.kind == A_PLACE ? which.index : NONE;
}

point world_position(const world *self, entity which) {
    if (which.kind == A_PLACE)
        return area_middle(self->places[which.index].spec->area);
    if (which.kind == AN_AGENT)
        return self->bodies[which.index].position;
    const object *outer = outermost(self, which.index);
    return outer->parent.kind == AN_AGENT ? self->bodies[outer->parent.index].position
                                          : outer->position;
}

uint32_t object_carrier(const world *self, uint32_t index) {
    entity around = outermost(self, index)->parent;
    return around.kind == AN_AGENT ? around.index : NONE;
}

static bool is_under_lid(const world *self, const object *inner) {
    return inner->parent.kind == AN_OBJECT && !inner->on_top &&
           self->objects[inner->parent.index].lid == WITS__LID__LID_CLOSED;
}

bool world_shows(const world *self, entity which, uint32_t from_place) {
    for (; which.kind == AN_OBJECT; which = self->objects[which.index].parent)
        if (is_under_lid(self, &self->objects[which.index]))
            return false;
    return world_place_of(self, which) == from_place;
}

static id_list *contents_of(const world *self, entity which) {
    if (which.kind == A_PLACE)
        return &self->places[which.index].contents;
    return which.kind == AN_AGENT ? &self->bodies[which.index].contents
                                  : &self->objects[which.index].contents;
}

void world_list_contents(const world *self, entity which, bool under_lids_too, id_list *out) {
    vec_each (index, contents_of(self, which)) {
        if (!under_lids_too && is_under_lid(self, &self->objects[*index]))
            continue;
        vec_push(out, *index);
        world_list_contents(self, an_object(*index), under_lids_too, out);
    }
}

static unsigned height_of(const world *self, uint32_t index) {
    unsigned height = 0;
    vec_each (inner, &self->objects[index].contents) {
        if (!entity_equal(self->objects[*inner].parent, an_object(index)))
            continue; /* It is away on trial. */
        unsigned inner_height = height_of(self, *inner) + 1;
        height = MAX(height, inner_height);
    }
    return height;
}

failure object_obstacle(const world *self, uint32_t index, entity parent) {
    unsigned depth = height_of(self, index);
    for (; parent.kind == AN_OBJECT; parent = self->objects[parent.index].parent, depth++)
        if (parent.index == index)
            return FAILURE_INSIDE_ITSELF;
    return depth > MAX_NESTED_OBJECTS ? FAILURE_NESTED_TOO_DEEP : NO_FAILURE;
}

trial_move object_try_move(world *self, uint32_t index, entity parent) {
    trial_move tried = {index, self->objects[index].parent};
    self->objects[index].parent = parent;
    if (parent.kind == AN_OBJECT)
        vec_push(&self->objects[parent.index].contents, index);
    return tried;
}

void object_undo_move(world *self, trial_move tried) {
    object *moved = &self->objects[tried.object];
    if (moved->parent.kind == AN_OBJECT)
        self->objects[moved->parent.index].contents.count--;
    moved->parent = tried.from;
}

/* The looks of what it holds include where it is. */
static void forget_looks(world *self, uint32_t index) {
    self->objects[index].looks.count = 0;
    vec_each (inner, &self->objects[index].contents)
        forget_looks(self, *inner);
}

static void forget_view_around(world *self, uint32_t index) {
    entity around = outermost(self, index)->parent;
    if (around.kind == A_PLACE)
        self->places[around.index].biggest_first.count = 0;
}

static void record_change(world *self, uint32_t index) {
    forget_looks(self, index);
    digest_add_message(&self->changes,
                       &world_describe(self, &self->tick_memory, an_object(index), true)->base);
}

void object_move(world *self, uint32_t index, entity parent, bool on_top, point spot) {
    object *moved = &self->objects[index];
    object_announce(self, index, false);
    forget_view_around(self, index);
    if (moved->parent.kind != NOWHERE)
        id_list_remove(contents_of(self, moved->parent), index);
    moved->parent = parent;
    moved->on_top = on_top && parent.kind == AN_OBJECT;
    moved->position = spot;
    moved->moved_at = self->tick;
    if (parent.kind != NOWHERE) {
        id_list *siblings = contents_of(self, parent);
        vec_push(siblings, index);
    }
    forget_view_around(self, index);
    object_announce(self, index, true);
    record_change(self, index);
}

void object_set_lid(world *self, uint32_t index, Wits__Lid lid) {
    self->objects[index].lid = lid;
    forget_view_around(self, index);
    object_announce(self, index, false);
    record_change(self, index);
}

/* An attribute that the world has changed is one allocation, so that changing it again frees it. */
typedef struct {
    Wits__Attribute attribute;
    Wits__Constant value;
} owned_attribute;

Wits__Attribute *attribute_new(char *name, const Wits__Constant *value) {
    owned_attribute *owned = memory_new(1, sizeof *owned);
    *owned = (owned_attribute){WITS__ATTRIBUTE__INIT, *value};
    owned->attribute.name = name;
    owned->attribute.value = &owned->value;
    return &owned->attribute;
}

/* `name` and a text value live as long as the scenario. */
static void set_attribute(world *self, object *changed, const char *name, constant value) {
    Wits__Constant *wire = constant_to_wire(&self->tick_memory, value);
    bool to_add = value.kind != CONSTANT_ATOM || *value.atom;
    if (value.kind == CONSTANT_ATOM)
        wire->text = wire_text(value.atom);
    Wits__Attribute **updated = memory_new(changed->attribute_count + 1, sizeof *updated);
    size_t count = 0;
    for (size_t i = 0; i < changed->attribute_count; i++) {
        Wits__Attribute *old = changed->attributes[i];
        int order = strcmp(old->name, name);
        if (order >= 0 && to_add)
            updated[count++] = attribute_new(wire_text(name), wire);
        to_add &= order < 0;
        if (order != 0)
            updated[count++] = attribute_new(old->name, old->value);
    }
    if (to_add)
        updated[count++] = attribute_new(wire_text(name), wire);
    object_free_attributes(changed);
    changed->attributes = updated;
    changed->attribute_count = count;
    changed->owns_attributes = true;
}

void object_free_attributes(object *owner) {
    if (!owner->owns_attributes)
        return;
    for (size_t i = 0; i < owner->attribute_count; i++)
        free(owner->attributes[i]);
    free(owner->attributes);
}

void object_set(world *self, uint32_t index, const char *name, constant value) {
    const char *text = value.kind == CONSTANT_ATOM ? value.atom : "";
    if (text_equal(name, "lid")) {
        object_set_lid(self, index,
                       text_equal(text, "open") ? WITS__LID__LID_OPEN : WITS__LID__LID_CLOSED);
        return;
    }
    if (text_equal(name, "color")) {
        self->objects[index].color = names_add(&self->adjectives, text);
        object_announce(self, index, false);
    } else {
        set_attribute(self, &self->objects[index], name, value); /* Only an inspection shows it. */
    }
    record_change(self, index);
}

static void describe_object(const world *self, arena *memory, uint32_t index, Wits__Thing *thing) {
    const object_spec *spec = self->objects[index].spec;
    const object *now = &self->objects[index];
    thing->type = wire_text(spec->type);
    thing->size = spec->size;
    thing->fixed = spec->fixed;
    thing->color = wire_text(color_of(self, now));
    thing->lid = now->lid;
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
    if (thing->inspected) {
        thing->attributes = now->attributes;
        thing->n_attributes = now->attribute_count;
    }
}

Wits__Thing *world_describe(const world *self, arena *memory, entity which, bool in_detail) {
    Wits__Thing *thing = wire_new(memory, thing);
    uint32_t within = world_place_of(self, which);
    thing->name = world_name(self, which);
    thing->inspected = in_detail;
    if (within != NONE)
        thing->position = point_to_wire(memory, world_position(self, which));
    if (within != NONE && which.kind != A_PLACE)
        thing->place = world_name(self, a_place(within));
    if (which.kind == AN_OBJECT)
        describe_object(self, memory, which.index, thing);
    else
        thing->type =
            wire_text(which.kind == AN_AGENT ? AGENT_TYPE : self->places[which.index].spec->type);
    return thing;
}
