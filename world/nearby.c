#include "world/nearby.h"

enum { LEAF_SIZE = 8 };

typedef struct {
    figure viewer;
    neighbour *nearest; /* Nearest first. */
    uint32_t count, most;
    int64_t horizon; /* Only what is nearer than this can still be added. */
    double bound;    /* The square of a length that rounds to that. */
} search;

static int64_t along(const point *spot, bool by_y) {
    return by_y ? spot->y : spot->x;
}

static bool comes_before(const figure *a, const figure *b, bool by_y) {
    int64_t gap = along(&b->position, by_y) - along(&a->position, by_y);
    return gap + (a->id < b->id) > 0;
}

static void swap(figure *a, figure *b) {
    figure kept = *a;
    *a = *b;
    *b = kept;
}

static void sort_leaf(figure *figures, size_t count, bool by_y) {
    for (size_t i = 1; i < count; i++) {
        figure next = figures[i];
        size_t at = i;
        for (; at > 0 && comes_before(&next, &figures[at - 1], by_y); at--)
            figures[at] = figures[at - 1];
        figures[at] = next;
    }
}

/* Returns where the middle figure ends up. It swaps whatever a comparison says, since a branch that
 * cannot be predicted costs more. */
static size_t partition(figure *figures, size_t count, bool by_y) {
    figure pivot = figures[count / 2];
    figures[count / 2] = figures[count - 1];
    size_t before = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        bool is_before = comes_before(&figures[i], &pivot, by_y);
        swap(&figures[i], &figures[before]);
        before += is_before;
    }
    figures[count - 1] = figures[before];
    figures[before] = pivot;
    return before;
}

/* Quickselect: puts the nth figure where sorting would, and the others on their sides of it. */
static void select_nth(figure *figures, size_t count, size_t nth, bool by_y) {
    for (size_t split; (split = partition(figures, count, by_y)) != nth;) {
        if (nth < split) {
            count = split;
        } else {
            figures += split + 1;
            count -= split + 1;
            nth -= split + 1;
        }
    }
}

static void arrange(figure *figures, size_t count, bool by_y) {
    if (count <= LEAF_SIZE) {
        sort_leaf(figures, count, !by_y);
        return;
    }
    size_t middle = count / 2;
    select_nth(figures, count, middle, by_y);
    arrange(figures, middle, !by_y);
    arrange(figures + middle + 1, count - middle - 1, !by_y);
}

void nearby_arrange(figure_tree *self) {
    if (self->count > LEAF_SIZE)
        arrange(self->items, self->count, false);
}

static void set_horizon(search *self, int64_t horizon) {
    double length = MAX((double)horizon - 0.25, 0);
    self->horizon = horizon;
    self->bound = length * length;
}

static void admit(search *self, const figure *other) {
    int64_t distance = point_distance(self->viewer.position, other->position);
    if (distance >= self->horizon || other->id == self->viewer.id)
        return;
    size_t at = self->count < self->most ? self->count++ : self->count - 1;
    for (; at > 0 && self->nearest[at - 1].distance > distance; at--)
        self->nearest[at] = self->nearest[at - 1];
    self->nearest[at] = (neighbour){distance, other->id, other};
    if (self->count == self->most)
        set_horizon(self, self->nearest[self->count - 1].distance);
}

/* Most are too far off on the floor alone, which takes no square root to see. */
static inline void consider(search *self, const figure *other) {
    double x = (double)(other->position.x - self->viewer.position.x);
    double y = (double)(other->position.y - self->viewer.position.y);
    if (x * x + y * y < self->bound)
        admit(self, other);
}

static void find_nearest(search *self, const figure *figures, size_t count, bool by_y) {
    for (; count > LEAF_SIZE; by_y = !by_y) {
        size_t middle = count / 2;
        int64_t offset =
            along(&self->viewer.position, by_y) - along(&figures[middle].position, by_y);
        const figure *halves[] = {figures, figures + middle + 1};
        size_t counts[] = {middle, count - middle - 1};
        bool side = offset >= 0;
        if (llabs(offset) < self->horizon) {
            consider(self, &figures[middle]);
            find_nearest(self, halves[side], counts[side], !by_y);
            if (llabs(offset) >= self->horizon)
                return;
            side = !side;
        }
        figures = halves[side];
        count = counts[side];
    }
    for (size_t i = 0; i < count; i++)
        consider(self, &figures[i]);
}

void nearby_find_nearest(const figure_tree *self, const figure *viewer, int64_t range, size_t most,
                         neighbour_list *out) {
    vec_reserve(out, most);
    search found = {*viewer, out->items, 0, (uint32_t)most};
    set_horizon(&found, range + 1);
    find_nearest(&found, self->items, self->count, false);
    out->count = found.count;
}

static void add_if_within(const figure *other, point spot, int64_t range, neighbour_list *out) {
    int64_t distance = point_distance(spot, other->position);
    if (distance <= range)
        vec_push(out, (neighbour){distance, other->id, other});
}

static void find_all(const figure *figures, size_t count, bool by_y, point spot, int64_t range,
                     neighbour_list *out) {
    if (count <= LEAF_SIZE) {
        for (size_t i = 0; i < count; i++)
            add_if_within(&figures[i], spot, range, out);
        return;
    }
    size_t middle = count / 2;
    int64_t offset = along(&spot, by_y) - along(&figures[middle].position, by_y);
    add_if_within(&figures[middle], spot, range, out);
    if (offset <= range)
        find_all(figures, middle, !by_y, spot, range, out);
    if (-offset <= range)
        find_all(figures + middle + 1, count - middle - 1, !by_y, spot, range, out);
}

void nearby_find_all(const figure_tree *self, point spot, int64_t range, neighbour_list *out) {
    out->count = 0;
    find_all(self->items, self->count, false, spot, range, out);
}
