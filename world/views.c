/* What agents see through open doors. Only those near a change are looked at, and each is told only
 * if its view is no longer the same. */

#include "world/encoding.h"
#include "world/headcounts.h"
#include "world/state.h"

/* The fields of a place's view that are the same from anywhere. */
typedef struct {
    uint64_t taken_at; /* The tick plus one. */
    slice fields;
} glimpse;

typedef struct outlook {
    glimpse *glimpses;       /* By place. */
    headcounter *heads;      /* In their stead, under `headcounts`. */
    const grid_spec *grid;   /* Every cell of this one that is far from its edges */
    sightline_list inland;   /* has these, */
    sightline_list searched; /* and for other places they are searched for. */
    id_list reached;
    buffer draft;
} outlook;

static outlook *outlook_new(const world *self) {
    outlook *made = memory_new(1, sizeof *made);
    if (self->scenario->settings.sees_headcounts)
        made->heads = headcounter_new(self->tables[A_PLACE].count);
    else
        made->glimpses = memory_new(self->tables[A_PLACE].count, sizeof *made->glimpses);
    return made;
}

void world_free_views(world *self) {
    outlook *kept = self->outlook;
    if (!kept)
        return;
    free(kept->glimpses);
    headcounter_destroy(kept->heads);
    vec_free(&kept->inland);
    vec_free(&kept->searched);
    vec_free(&kept->reached);
    vec_free(&kept->draft);
    free(kept);
}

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

static bool is_inland(const world *self, const grid_spec *grid, uint32_t index) {
    if (!grid || self->scenario->doors.doorways.count > 0)
        return false;
    uint32_t range = self->scenario->settings.sees_through;
    uint32_t x = (index - grid->first) % grid->width;
    uint32_t y = (index - grid->first) / grid->width;
    return x >= range && y >= range && x + range < grid->width && y + range < grid->height;
}

static const sightline_list *sightlines_from(world *self, uint32_t index) {
    outlook *kept = self->outlook;
    const grid_spec *grid = map_grid_of(self->scenario, index);
    sightline_list *lines = is_inland(self, grid, index) ? &kept->inland : &kept->searched;
    if (lines == &kept->inland && grid == kept->grid)
        return lines;
    kept->grid = lines == &kept->inland ? grid : kept->grid;
    kept->reached.count = lines->count = 0;
    vec_push(&kept->reached, index);
    spread(self, &kept->reached);
    vec_each (other, &kept->reached)
        if (*other != index)
            vec_push(lines, (sightline){*other - index, self->place_marks[*other].doors});
    return lines;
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
    encode_text(out, TAG_VIEW_PLACE, world_name(self, a_place(index)));
    encode_text(out, TAG_VIEW_TYPE, has_sign ? world_type(self, a_place(index)) : "");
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
}

static bool all_see_alike(const world *self) {
    return self->scenario->settings.unseen == 0 && !self->is_driven;
}

/* It lasts until the next is taken, or if all see alike, for the tick. */
static slice take_glimpse(world *self, const body *viewer, uint32_t index) {
    glimpse *kept = &self->outlook->glimpses[index];
    if (kept->taken_at == self->tick + 1)
        return kept->fields;
    buffer *out = &self->outlook->draft;
    out->count = 0;
    arena_reset(&self->percept_memory);
    encode_view(self, viewer, index, out);
    if (!all_see_alike(self))
        return buffer_slice(out);
    *kept = (glimpse){self->tick + 1,
                      {arena_copy(&self->tick_memory, out->items, out->count), out->count}};
    return kept->fields;
}

static void add_views(world *self, const body *viewer, const sightline_list *lines, buffer *out) {
    vec_each (line, lines) {
        slice fields = take_glimpse(self, viewer, viewer->place + line->offset);
        if (fields.size == 0)
            continue;
        size_t opening = wire_open(out, TAG_VIEWS_VIEWS);
        buffer_add(out, fields.bytes, fields.size);
        wire_add_varint(out, TAG_VIEW_DOORS, line->doors);
        wire_close(out, opening);
    }
}

/* Returns a hash of them, which is 0 if there is nothing to see. */
static uint64_t encode_views(world *self, const body *viewer, const sightline_list *lines,
                             slice *encoded) {
    buffer *out = &self->draft;
    out->count = 0;
    size_t opening = wire_open(out, TAG_PERCEPT_BEYOND);
    if (self->outlook->heads)
        headcounter_encode(self->outlook->heads, self, viewer, lines, out);
    else
        add_views(self, viewer, lines, out);
    bool is_empty = out->count == opening;
    wire_close(out, opening);
    *encoded = world_keep_draft(self);
    digest hash = {0};
    digest_extend(&hash, out);
    uint64_t number;
    memcpy(&number, hash.bytes, sizeof number);
    return is_empty ? 0 : number | 1;
}

static void update_viewers(world *self, uint32_t index) {
    const sightline_list *lines = sightlines_from(self, index);
    slice encoded = {0};
    uint64_t hash = 0;
    vec_each (agent, &self->places[index]->agents) {
        body *viewer = &self->bodies[*agent];
        if (!encoded.size || !all_see_alike(self))
            hash = encode_views(self, viewer, lines, &encoded);
        if (hash != viewer->views_hash)
            body_alert(self, *agent)->new_views = encoded;
        viewer->views_hash = hash;
    }
}

/* A place, then its list of agents, and then the first of those. */
ALWAYS_INLINE void prefetch_viewers(const world *self, const uint32_t *current) {
    enum { SOON = PREFETCH_AHEAD, LATER = 2 * SOON, LAST = 3 * SOON };
    if (vec_last(&self->changed_views) - current < LAST)
        return;
    const place *later = self->places[current[LATER]];
    const place *soon = self->places[current[SOON]];
    memory_prefetch(self->places[current[LAST]], offsetof(place, changed));
    if (later)
        vec_prefetch(&later->agents);
    if (!soon || soon->agents.count == 0)
        return;
    const body *viewer = &self->bodies[*soon->agents.items];
    const void *parts[] = {viewer, &viewer->new_views, &viewer->views_hash, &viewer->hidden};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        memory_prefetch(parts[i], 1);
}

void world_update_views(world *self) {
    if (self->changed_views.count == 0)
        return;
    self->outlook = self->outlook ? self->outlook : outlook_new(self);
    vec_each (index, &self->changed_views) {
        self->places[*index]->view_has_changed = false;
        if (self->outlook->heads)
            headcounter_forget(self->outlook->heads, *index);
    }
    spread(self, &self->changed_views);
    sort_ids(&self->changed_views, &self->spare_ids); /* Neighbours see much the same. */
    vec_each (index, &self->changed_views) {
        prefetch_viewers(self, index);
        if (self->places[*index] && self->places[*index]->agents.count > 0)
            update_viewers(self, *index);
    }
    self->changed_views.count = 0;
}
