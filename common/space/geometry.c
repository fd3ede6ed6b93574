#include "common/space/geometry.h"

#include "common/wire/wire.h"

/* llround, without the call. */
static int64_t rounded(double value) {
    int64_t whole = (int64_t)value;
    double rest = value - (double)whole;
    return whole + (rest >= 0.5) - (rest <= -0.5);
}

int64_t point_advance(point *self, point to, int64_t distance) {
    int64_t whole = point_distance(*self, to);
    if (distance >= whole) {
        *self = to;
        return whole;
    }
    double share = (double)distance / (double)whole;
    self->x += rounded((double)(to.x - self->x) * share);
    self->y += rounded((double)(to.y - self->y) * share);
    self->z += rounded((double)(to.z - self->z) * share);
    return distance;
}

point point_towards(point from, point to, int64_t distance) {
    point_advance(&from, to, distance);
    return from;
}

point area_middle(area self) {
    return (point){self.corner.x + self.width / 2, self.corner.y + self.depth / 2, self.corner.z};
}

bool area_contains(area self, point spot) {
    return spot.x >= self.corner.x && spot.x <= self.corner.x + self.width &&
           spot.y >= self.corner.y && spot.y <= self.corner.y + self.depth;
}

/* Its width or depth is negative where the two are apart. */
static area intersection(area a, area b) {
    point corner = {MAX(a.corner.x, b.corner.x), MAX(a.corner.y, b.corner.y), a.corner.z};
    return (area){corner, MIN(a.corner.x + a.width, b.corner.x + b.width) - corner.x,
                  MIN(a.corner.y + a.depth, b.corner.y + b.depth) - corner.y};
}

bool area_overlaps(area a, area b) {
    area both = intersection(a, b);
    return both.width > 0 && both.depth > 0;
}

int64_t area_shared_wall(area a, area b, point *middle) {
    area both = intersection(a, b);
    *middle = area_middle(both);
    return MIN(both.width, both.depth) == 0 ? MAX(both.width, both.depth) : 0;
}

static int64_t random_offset(int64_t length, random_stream *random) {
    int64_t margin = MIN(METRE / 2, length / 4);
    return margin + (int64_t)random_below(random, (uint64_t)(length - 2 * margin + 1));
}

point area_random_spot(area self, random_stream *random) {
    point spot = self.corner;
    spot.x += random_offset(self.width, random);
    spot.y += random_offset(self.depth, random);
    return spot;
}

static int64_t clamped(int64_t value, int64_t least) {
    return MAX(least, MIN(value, 4 * MAX_COORDINATE));
}

point point_from_wire(const Wits__Point *wire) {
    if (!wire)
        return (point){0};
    int64_t least = -4 * MAX_COORDINATE;
    return (point){clamped(wire->x, least), clamped(wire->y, least), clamped(wire->z, least)};
}

area area_from_wire(const Wits__Area *wire) {
    if (!wire)
        return (area){0};
    return (area){point_from_wire(wire->corner), clamped(wire->width, 0), clamped(wire->depth, 0)};
}

Wits__Point *point_to_wire(arena *memory, point self) {
    Wits__Point *wire = wire_new(memory, point);
    wire->x = self.x;
    wire->y = self.y;
    wire->z = self.z;
    return wire;
}

Wits__Area *area_to_wire(arena *memory, area self) {
    Wits__Area *wire = wire_new(memory, area);
    wire->corner = point_to_wire(memory, self.corner);
    wire->width = self.width;
    wire->depth = self.depth;
    return wire;
}
