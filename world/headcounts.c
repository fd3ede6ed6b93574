#include "world/headcounts.h"

#include "world/encoding.h"

typedef struct {
    const char *type, *color;
    uint32_t count;
} look;

/* The first two looks are nobody's. Empty places are counted too, which saves a branch that cannot
 * be foreseen. */
enum { TO_BE_SEEN, NOBODY, FIRST_LOOK };

struct headcounter {
    uint32_t *occupants; /* By place: the look of the only one there. That saves a visit. */
    VEC(look) looks;
    pair_index look_numbers;
    id_list counted; /* The looks whose count is not 0. */
};

headcounter *headcounter_new(uint32_t place_count) {
    headcounter *self = memory_new(1, sizeof *self);
    self->occupants = memory_new(place_count, sizeof *self->occupants);
    vec_extend(&self->looks, FIRST_LOOK);
    return self;
}

void headcounter_destroy(headcounter *self) {
    if (!self)
        return;
    free(self->occupants);
    vec_free(&self->looks);
    pair_index_free(&self->look_numbers);
    vec_free(&self->counted);
    free(self);
}

void headcounter_forget(headcounter *self, uint32_t index) {
    self->occupants[index] = TO_BE_SEEN;
}

static uint32_t look_of(headcounter *self, const world *truth, uint32_t agent) {
    const traits *seen = &truth->bodies[agent].traits;
    uint32_t number = FIRST_LOOK + pair_index_add(&self->look_numbers, seen->type, seen->color);
    if (number == self->looks.count)
        vec_push(&self->looks,
                 (look){seen->type == truth->usual_type ? "" : world_type(truth, an_agent(agent)),
                        names_text(&truth->adjectives, seen->color)});
    return number;
}

static void count_one(headcounter *self, uint32_t number) {
    if (self->looks.items[number].count++ == 0)
        vec_push(&self->counted, number);
}

static void visit(headcounter *self, const world *truth, const body *viewer, uint32_t index) {
    const place *there = truth->places[index];
    uint32_t count = there ? there->agents.count : 0;
    self->occupants[index] = count == 0 ? NOBODY : TO_BE_SEEN;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = look_of(self, truth, there->agents.items[i]);
        if (count == 1)
            self->occupants[index] = number;
        if (!body_misses(truth, viewer, an_agent(there->agents.items[i])))
            count_one(self, number);
    }
}

static int compare_looks(const void *left, const void *right, void *looks) {
    const look *a = (const look *)looks + *(const uint32_t *)left;
    const look *b = (const look *)looks + *(const uint32_t *)right;
    int order = strcmp(a->type, b->type);
    return order ? order : strcmp(a->color, b->color);
}

void headcounter_encode(headcounter *self, const world *truth, const body *viewer,
                        const sightline_list *lines, buffer *out) {
    self->looks.items[NOBODY].count = 1; /* So that it is never listed. */
    vec_each (line, lines) {
        uint32_t index = viewer->place + line->offset;
        if (self->occupants[index] == TO_BE_SEEN || viewer->hidden.count > 0)
            visit(self, truth, viewer, index);
        else
            count_one(self, self->occupants[index]);
    }
    if (self->counted.count > 1)
        qsort_r(self->counted.items, self->counted.count, sizeof(uint32_t), compare_looks,
                self->looks.items);
    vec_each (number, &self->counted) {
        look *seen = &self->looks.items[*number];
        size_t opening = wire_open(out, TAG_VIEWS_HEADCOUNTS);
        encode_text(out, TAG_HEADCOUNT_TYPE, seen->type);
        encode_text(out, TAG_HEADCOUNT_COLOR, seen->color);
        encode_number(out, TAG_HEADCOUNT_COUNT, seen->count);
        wire_close(out, opening);
        seen->count = 0;
    }
    self->counted.count = 0;
}
