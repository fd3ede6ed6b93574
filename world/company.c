/* Which other agents each one sees: the nearest few in its place. A crowd costs little more than
 * its size, and a place where nobody moved costs nothing. */
#include "world/encoding.h"
#include "world/state.h"

void world_disturb(world *self, uint32_t index) {
    place *stirred = &self->places[index];
    if (!stirred->stirred)
        vec_push(&self->stirred, index);
    stirred->stirred = true;
    stirred->crowd.count = 0;
}

const figure_tree *world_crowd_in(world *self, uint32_t index) {
    place *here = &self->places[index];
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
static bool keep_company(world *self, body *viewer, const neighbour_list *nearest) {
    id_list *now = &self->scratch;
    now->count = 0;
    vec_each (other, nearest)
        vec_push(now, other->id * 2 + is_in_earshot(self, other));
    sort_ids(now, &self->spare_ids);
    id_list *before = &viewer->company;
    size_t same = 0;
    while (same < MIN(now->count, before->count) && now->items[same] == before->items[same])
        same++;
    if (same == now->count && same == before->count)
        return false;
    before->count = 0;
    vec_each (code, now)
        vec_push(before, *code);
    return true;
}

static void tell_of_company(world *self, uint32_t agent, const neighbour_list *nearest) {
    buffer *out = &self->draft;
    out->count = 0;
    size_t company = wire_open(out, TAG_PERCEPT_COMPANY);
    vec_each (other, nearest)
        encode_figure(out, world_name(self, an_agent(other->id)), *other->position,
                      is_in_earshot(self, other));
    wire_close(out, company);
    body_alert(self, agent)->new_company = world_keep_draft(self);
}

static void update_place(world *self, uint32_t index) {
    const world_settings *settings = &self->scenario->settings;
    const figure_tree *crowd = world_crowd_in(self, index);
    vec_each (viewer, crowd) {
        vec_prefetch(&self->bodies[viewer->id].company);
        memory_prefetch(self->bodies[viewer->id].id.name, 1);
    }
    vec_each (viewer, crowd) {
        nearby_find_nearest(crowd, viewer, settings->sight, settings->company, &self->neighbours);
        if (keep_company(self, &self->bodies[viewer->id], &self->neighbours))
            tell_of_company(self, viewer->id, &self->neighbours);
    }
}

void world_update_company(world *self) {
    vec_each (index, &self->stirred) {
        if (self->scenario->settings.company > 0)
            update_place(self, *index);
        self->places[*index].stirred = false;
    }
    self->stirred.count = 0;
}
