/* The ties that a scenario starts with. */
#include "world/state.h"

typedef struct {
    world *owner;
    uint32_t number;
    const network_spec *spec;
    uint32_t count;
    random_stream random;
} weaver;

/* By the agents' places among the members. Returns whether that is a change. */
static bool set_tie(weaver *self, uint32_t one, uint32_t other, bool holds) {
    const uint32_t *members = self->spec->members.items;
    return body_set_tie(self->owner, self->number, members[one], members[other], holds);
}

static uint32_t anyone(weaver *self) {
    return (uint32_t)random_below(&self->random, self->count);
}

/* Erdős and Rényi's G(n, M). */
static void weave_at_random(weaver *self) {
    for (uint64_t left = (uint64_t)self->count * self->spec->neighbours / 2; left > 0;) {
        uint32_t one = anyone(self);
        left -= set_tie(self, one, anyone(self), true);
    }
}

static uint32_t degree_of(const weaver *self, uint32_t member) {
    uint32_t degree = 0;
    vec_each (each, &self->owner->bodies[self->spec->members.items[member]].ties)
        degree += each->network == self->number;
    return degree;
}

/* Watts and Strogatz go round the ring once for each distance, and move the far end of some ties.
 */
static void weave_small_world(weaver *self) {
    uint32_t reach = self->spec->neighbours / 2;
    for (uint32_t gap = 1; gap <= reach; gap++)
        for (uint32_t one = 0; one < self->count; one++)
            set_tie(self, one, (one + gap) % self->count, true);
    for (uint32_t gap = 1; gap <= reach; gap++) {
        for (uint32_t one = 0; one < self->count; one++) {
            if (random_fraction(&self->random) >= self->spec->rewire ||
                degree_of(self, one) + 1 >= self->count)
                continue;
            while (!set_tie(self, one, anyone(self), true))
                continue;
            set_tie(self, one, (one + gap) % self->count, false);
        }
    }
}

/* Barabási and Albert. The first newcomer is tied to all before it, and each later one draws among
 * the ends of the ties so far. */
static void weave_scale_free(weaver *self) {
    id_list ends = {0};
    uint32_t links = self->spec->links;
    for (uint32_t newcomer = links; newcomer < self->count; newcomer++) {
        size_t known = ends.count;
        for (uint32_t made = 0; made < links;) {
            uint32_t other = known ? ends.items[random_below(&self->random, known)] : made;
            if (!set_tie(self, newcomer, other, true))
                continue;
            vec_push(&ends, newcomer);
            vec_push(&ends, other);
            made++;
        }
    }
    vec_free(&ends);
}

static void weave_as_listed(weaver *self) {
    const id_list *listed = &self->spec->listed;
    for (size_t i = 0; i < listed->count; i += 2)
        body_set_tie(self->owner, self->number, listed->items[i], listed->items[i + 1], true);
}

void networks_draw(world *self) {
    static void (*const weavers[])(weaver *) = {[TIES_LISTED] = weave_as_listed,
                                                [TIES_RANDOM] = weave_at_random,
                                                [TIES_SMALL_WORLD] = weave_small_world,
                                                [TIES_SCALE_FREE] = weave_scale_free};
    for (uint32_t number = 0; number < self->scenario->networks.count; number++) {
        const network_spec *spec = &self->scenario->networks.items[number];
        weavers[spec->shape](
            &(weaver){self, number, spec, (uint32_t)spec->members.count,
                      random_for_purpose(self->scenario->plan->seed, "ties", spec->name)});
    }
}
