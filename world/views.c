/* What agents see through open doors. Only those near a change are looked at, and each is told only
 * if its view is no longer the same. */

#include "world/encoding.h"
#include "world/state.h"

void world_change_view(world *self, uint32_t index) {
    if (self->scenario->settings.sees_through == 0 || world_place(self, index)->view_has_changed)
        return;
    world_place(self, index)->view_has_changed = true;
    vec_push(&self->changed_views, index);
}

/* Adds those within sight of the listed places, fewest doors first. Their marks say how many. */
static void spread(world *self, id_list *places) {
    world_begin_search(self);
    vec_each (index, places)
        self->place_marks[*index] = (place_mark){self->place_search, NONE, 0};
    id_list *neighbours = &self->spare_ids;
    for (size_t next = 0; next < places->count; next++) {
        uint32_t from = places->items[next];
        uint32_t doors = self->place_marks[from].doors;
        if (doors == self->scenario->settings.sees_through)
            return;
        neighbours->count = 0;
        map_list_neighbours(self->scenario, from, neighbours);
        vec_each (to, neighbours) {
            if (self->place_marks[*to].search == self->place_search ||
                !world_is_open_between(self, from, *to))
                continue;
            self->place_marks[*to] = (place_mark){self->place_search, from, doors + 1};
            vec_push(places, *to);
        }
    }
}

static void encode_things(world *self, const body *viewer, uint32_t index, buffer *out) {
    const id_list *biggest = world_biggest_first(self, index);
    for (size_t i = 0; i < MIN(biggest->count, self->scenario->settings.glance); i++) {
        if (body_misses(self, viewer, an_object(biggest->items[i])))
            continue;
        Wits__Thing *thing =
            world_describe(self, &self->percept_memory, an_object(biggest->items[i]), false);
        if (self->scenario->settings.unseen > 0)
            body_blur(self, viewer, &self->objects[biggest->items[i]], thing);
        wire_add_message(out, TAG_VIEW_THINGS, &thing->base);
    }
}

static void encode_view(world *self, const body *viewer, uint32_t index, buffer *out) {
    const place *there = self->places[index];
    size_t figures = there ? MIN(there->agents.count, self->scenario->settings.company) : 0;
    bool has_sign = map_place(self->scenario, index)->sign;
    bool has_things = there && there->contents.count > 0;
    if (!has_sign && figures == 0 && !has_things)
        return;
    size_t view = wire_open(out, TAG_VIEWS_VIEWS);
    encode_text(out, TAG_VIEW_PLACE, world_name(self, a_place(index)));
    encode_text(out, TAG_VIEW_TYPE, has_sign ? world_type(self, a_place(index)) : "");
    encode_number(out, TAG_VIEW_DOORS, self->place_marks[index].doors);
    for (size_t i = 0; i < figures; i++) {
        if (body_misses(self, viewer, an_agent(there->agents.items[i])))
            continue;
        size_t opening = wire_open(out, TAG_VIEW_FIGURES);
        encode_text(out, TAG_FIGURE_NAME, self->bodies[there->agents.items[i]].id.name);
        body_encode_looks(self, there->agents.items[i], out);
        wire_close(out, opening);
    }
    if (has_things)
        encode_things(self, viewer, index, out);
    wire_close(out, view);
}

/* Returns a hash of them, which is 0 if there is nothing to see. */
static uint64_t encode_views(world *self, const body *viewer, const id_list *in_sight,
                             slice *encoded) {
    buffer *out = &self->draft;
    out->count = 0;
    arena_reset(&self->percept_memory);
    size_t opening = wire_open(out, TAG_PERCEPT_BEYOND);
    for (size_t i = 1; i < in_sight->count; i++)
        encode_view(self, viewer, in_sight->items[i], out);
    bool is_empty = out->count == opening;
    wire_close(out, opening);
    *encoded = world_keep_draft(self);
    digest hash = {0};
    digest_extend(&hash, out);
    uint64_t number;
    memcpy(&number, hash.bytes, sizeof number);
    return is_empty ? 0 : number | 1;
}

static void update_viewers(world *self, uint32_t index, id_list *in_sight) {
    in_sight->count = 0;
    vec_push(in_sight, index);
    spread(self, in_sight);
    slice encoded = {0};
    uint64_t hash = 0;
    vec_each (agent, &self->places[index]->agents) {
        body *viewer = &self->bodies[*agent];
        bool all_see_alike = self->scenario->settings.unseen == 0 && !self->is_driven;
        if (!encoded.size || !all_see_alike)
            hash = encode_views(self, viewer, in_sight, &encoded);
        if (hash != viewer->views_hash)
            body_alert(self, *agent)->new_views = encoded;
        viewer->views_hash = hash;
    }
}

void world_update_views(world *self) {
    if (self->changed_views.count == 0)
        return;
    vec_each (index, &self->changed_views)
        self->places[*index]->view_has_changed = false;
    spread(self, &self->changed_views);
    id_list in_sight = {0};
    vec_each (index, &self->changed_views)
        if (self->places[*index] && self->places[*index]->agents.count > 0)
            update_viewers(self, *index, &in_sight);
    vec_free(&in_sight);
    self->changed_views.count = 0;
}
