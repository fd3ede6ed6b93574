/* Which other agents each one sees: the nearest few in its place. A crowd costs little more than
 * its size, and a place where nobody moved costs nothing. */
#include "world/encoding.h"
#include "world/state.h"

void world_disturb(world *self, uint32_t index) {
    place *stirred = world_place(self, index);
    if (!stirred->stirred)
        vec_push(&self->stirred, index);
    stirred->stirred = true;
    stirred->crowd.count = 0;
}

const figure_tree *world_crowd_in(world *self, uint32_t index) {
    place *here = world_place(self, index);
    if (here->crowd.count == 0) {
        vec_each (agent, &here->agents)
            memory_prefetch(&self->bodies[*agent], offsetof(body, doing));
        vec_each (agent, &here->agents)
            vec_push(&here->crowd, (figure){self->bodies[*agent].position, *agent});
        nearby_arrange(&here->crowd);
    }
    return &here->crowd;
}

static bool is_in_earshot(const world *self, const neighbour *other) {
    return other->distance <= self->scenario->settings.earshot;
}

/* Returns whether it differs from the company before. */
static bool keep_company(const world *self, body *viewer, const neighbour_list *nearest) {
    uint64_t before = viewer->company_hash;
    viewer->company_hash = 0;
    vec_each (other, nearest)
        viewer->company_hash +=
            random_next(&(random_stream){2 * (uint64_t)other->id + is_in_earshot(self, other)});
    return viewer->company_hash != before;
}

void body_encode_looks(world *self, uint32_t agent, buffer *out) {
    const body *seen = &self->bodies[agent];
    if (seen->traits.type != self->usual_type)
        encode_text(out, TAG_FIGURE_TYPE, world_type(self, an_agent(agent)));
    encode_text(out, TAG_FIGURE_COLOR, names_text(&self->adjectives, seen->traits.color));
    size_t count = 0;
    Wits__Attribute **shown =
        *seen->cohort->shows ? attributes_to_wire(&self->percept_memory, seen->traits.attributes,
                                                  seen->cohort->shows, &count)
                             : NULL;
    for (size_t i = 0; i < count; i++)
        wire_add_message(out, TAG_FIGURE_ATTRIBUTES, &shown[i]->base);
}

static bool has_new_looks(const world *self, const neighbour_list *nearest) {
    for (size_t i = 0; self->looks_changed_at == self->tick + 1 && i < nearest->count; i++)
        if (self->bodies[nearest->items[i].id].looks_changed_at == self->tick + 1)
            return true;
    return false;
}

/* A figure as it goes into the company of any viewer: out of earshot, and within it. */
typedef slice portraits[2];

static slice portray(world *self, const neighbour *other) {
    buffer *out = &self->draft;
    out->count = 0;
    size_t opening = wire_open(out, TAG_COMPANY_FIGURES);
    encode_text(out, TAG_FIGURE_NAME, self->bodies[other->id].id.name);
    encode_point(out, TAG_FIGURE_POSITION, other->found->position);
    encode_number(out, TAG_FIGURE_IN_EARSHOT, is_in_earshot(self, other));
    body_encode_looks(self, other->id, out);
    wire_close(out, opening);
    return slice_copy(&self->percept_memory, out->items, out->count);
}

/* `drawn` is numbered like the crowd. */
static void tell_of_company(world *self, uint32_t agent, const figure_tree *crowd,
                            portraits *drawn) {
    size_t size = 0;
    vec_each (other, &self->neighbours) {
        slice *portrait = &drawn[other->found - crowd->items][is_in_earshot(self, other)];
        if (!portrait->size)
            *portrait = portray(self, other);
        size += portrait->size;
    }
    uint8_t *start = arena_take(&self->tick_memory, LONGEST_HEAD + size);
    uint8_t *at = wire_put_varint(wire_put_tag(start, TAG_PERCEPT_COMPANY, WIRE_DELIMITED), size);
    vec_each (other, &self->neighbours) {
        slice portrait = drawn[other->found - crowd->items][is_in_earshot(self, other)];
        at = mempcpy(at, portrait.bytes, portrait.size);
    }
    body_alert(self, agent)->new_company = (slice){start, (size_t)(at - start)};
}

static void leave_out_hidden(const world *self, const body *viewer, neighbour_list *nearest) {
    uint32_t kept = 0;
    vec_each (other, nearest)
        if (!body_misses(self, viewer, an_agent(other->id)))
            nearest->items[kept++] = *other;
    nearest->count = kept;
}

static void update_place(world *self, uint32_t index) {
    const world_settings *settings = &self->scenario->settings;
    const figure_tree *crowd = world_crowd_in(self, index);
    arena_reset(&self->percept_memory);
    portraits *drawn = arena_new(&self->percept_memory, crowd->count, sizeof *drawn);
    vec_each (viewer, crowd) {
        nearby_find_nearest(crowd, viewer, settings->sight, settings->company, &self->neighbours);
        if (self->is_driven)
            leave_out_hidden(self, &self->bodies[viewer->id], &self->neighbours);
        if (keep_company(self, &self->bodies[viewer->id], &self->neighbours) ||
            has_new_looks(self, &self->neighbours))
            tell_of_company(self, viewer->id, crowd, drawn);
    }
}

void world_update_company(world *self) {
    vec_each (index, &self->stirred) {
        if (self->scenario->settings.company > 0)
            update_place(self, *index);
        world_place(self, *index)->stirred = false;
    }
    self->stirred.count = 0;
}
