/* Which other agents each one sees: the nearest few in its place. A k-d tree finds them, so a
 * crowd costs little more than its size, and a place where nobody moved costs nothing. */
#include "world/state.h"

enum { LEAF_SIZE = 8 };

typedef struct {
    point position;
    uint32_t agent;
} figure;

typedef struct {
    int64_t distance;
    uint32_t agent;
} neighbour;

typedef struct {
    figure viewer;
    neighbour *nearest; /* Nearest first. */
    size_t count, most;
    int64_t horizon; /* Only what is nearer than this can still be added. */
} search;

void stir(world *self, uint32_t index) {
    if (!self->places[index].stirred)
        vec_push(&self->stirred, index);
    self->places[index].stirred = true;
}

static int64_t along(point spot, bool by_y) {
    return by_y ? spot.y : spot.x;
}

static int compare_along(const figure *a, const figure *b, bool by_y) {
    int order = COMPARE(along(a->position, by_y), along(b->position, by_y));
    return order ? order : COMPARE(a->agent, b->agent);
}

static int compare_x(const void *left, const void *right) {
    return compare_along(left, right, false);
}
static int compare_y(const void *left, const void *right) {
    return compare_along(left, right, true);
}

/* The tree is the array itself: the middle figure splits the rest, on x and y in turn. */
static void build_tree(figure *figures, size_t count, bool by_y) {
    if (count <= LEAF_SIZE)
        return;
    memory_sort(figures, count, sizeof *figures, by_y ? compare_y : compare_x);
    build_tree(figures, count / 2, !by_y);
    build_tree(figures + count / 2 + 1, count - count / 2 - 1, !by_y);
}

static void consider(search *self, const figure *other) {
    int64_t distance = point_distance(self->viewer.position, other->position);
    if (other->agent == self->viewer.agent || distance >= self->horizon)
        return;
    size_t at = self->count < self->most ? self->count++ : self->count - 1;
    for (; at > 0 && self->nearest[at - 1].distance > distance; at--)
        self->nearest[at] = self->nearest[at - 1];
    self->nearest[at] = (neighbour){distance, other->agent};
    if (self->count == self->most)
        self->horizon = self->nearest[self->count - 1].distance;
}

static void search_tree(search *self, const figure *figures, size_t count, bool by_y) {
    if (count <= LEAF_SIZE) {
        for (size_t i = 0; i < count; i++)
            consider(self, &figures[i]);
        return;
    }
    size_t middle = count / 2;
    int64_t offset = along(self->viewer.position, by_y) - along(figures[middle].position, by_y);
    const figure *halves[] = {figures, figures + middle + 1};
    size_t counts[] = {middle, count - middle - 1};
    consider(self, &figures[middle]);
    search_tree(self, halves[offset >= 0], counts[offset >= 0], !by_y);
    if (llabs(offset) < self->horizon)
        search_tree(self, halves[offset < 0], counts[offset < 0], !by_y);
}

static void tell_if_changed(world *self, const search *found) {
    int64_t earshot = self->plan->settings.earshot;
    id_list *now = &self->scratch;
    now->count = 0;
    for (size_t i = 0; i < found->count; i++)
        vec_push(now, found->nearest[i].agent * 2 + (found->nearest[i].distance <= earshot));
    vec_sort(now, compare_ids);
    id_list *before = &self->bodies[found->viewer.agent].company;
    if (now->count == before->count &&
        (now->count == 0 ||
         memcmp(now->items, before->items, now->count * sizeof *now->items) == 0))
        return;
    before->count = 0;
    vec_each (code, now)
        vec_push(before, *code);

    Wits__Company *company = percept_for(self, found->viewer.agent)->company =
        wire_new(&self->tick_memory, company);
    for (size_t i = 0; i < found->count; i++) {
        Wits__Figure *seen = wire_new(&self->tick_memory, figure);
        seen->name = name_of(self, an_agent(found->nearest[i].agent));
        seen->position =
            point_to_wire(&self->tick_memory, self->bodies[found->nearest[i].agent].position);
        seen->in_earshot = found->nearest[i].distance <= earshot;
        wire_append(&self->tick_memory, company, figures, seen);
    }
}

static void update_place(world *self, const place *stirred) {
    const world_settings *settings = &self->plan->settings;
    size_t count = stirred->agents.count;
    arena_reset(&self->percept_memory);
    figure *figures = arena_new(&self->percept_memory, count, sizeof *figures);
    neighbour *nearest = arena_new(&self->percept_memory, settings->company, sizeof *nearest);
    for (size_t i = 0; i < count; i++)
        figures[i] =
            (figure){self->bodies[stirred->agents.items[i]].position, stirred->agents.items[i]};
    build_tree(figures, count, false);
    for (size_t i = 0; i < count; i++) {
        search found = {figures[i], nearest, 0, settings->company, settings->sight + 1};
        search_tree(&found, figures, count, false);
        tell_if_changed(self, &found);
    }
}

void update_company(world *self) {
    vec_each (index, &self->stirred) {
        if (self->plan->settings.company > 0)
            update_place(self, &self->places[*index]);
        self->places[*index].stirred = false;
    }
    self->stirred.count = 0;
}
