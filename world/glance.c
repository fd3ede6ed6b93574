/* Which of a place's objects an agent takes in when it looks round. */
#include "world/state.h"

/* Miller's bounds on working memory. */
enum { NARROWEST_SPAN = 5, WIDEST_SPAN = 9, TICKS_OF_MOTION = 10 };
/* The biggest thing in view has a salience of 1 by its size. */
#define SALIENCE_OF_A_LONE_COLOR 1.0
#define SALIENCE_OF_MOTION 2.0
#define SALIENCE_OF_THE_GOAL 4.0

typedef struct {
    double salience;
    uint64_t lot;
    uint32_t index;
} ranked_object;

static int most_salient_first(const void *left, const void *right) {
    const ranked_object *a = left;
    const ranked_object *b = right;
    if (a->salience != b->salience)
        return COMPARE(b->salience, a->salience);
    return a->lot != b->lot ? COMPARE(a->lot, b->lot) : COMPARE(a->index, b->index);
}

/* What one glance has found out about a type or a colour. */
typedef struct adjective_tally {
    uint32_t sharing;
    bool is_judged, is_sought;
} adjective_tally;

static bool is_of_type_sought(const world *self, const body *viewer, const object *seen) {
    adjective_tally *type = &self->tallies.items[seen->traits.type];
    if (viewer->seeking && !type->is_judged)
        type->is_sought = self->common_sense.is_a(self->common_sense.context,
                                                  names_text(&self->adjectives, seen->traits.type),
                                                  viewer->seeking);
    type->is_judged = true;
    return type->is_sought;
}

/* A colour stands out by how few things in view share it. */
static void add_attention(world *self, const body *viewer, ranked_object *ranked, size_t count) {
    vec_extend(&self->tallies, names_count(&self->adjectives));
    entity sought = world_find(self, viewer->seeking ? viewer->seeking : "");
    double biggest = 0;
    for (size_t i = 0; i < count; i++) {
        self->tallies.items[self->objects[ranked[i].index].traits.color].sharing++;
        biggest = MAX(biggest, ranked[i].salience);
    }
    for (ranked_object *each = ranked; each < ranked + count; each++) {
        const object *seen = &self->objects[each->index];
        each->salience /= biggest;
        if (*color_of(self, seen))
            each->salience +=
                SALIENCE_OF_A_LONE_COLOR / self->tallies.items[seen->traits.color].sharing;
        if (seen->moved_at > 0 && self->tick - seen->moved_at <= TICKS_OF_MOTION)
            each->salience += SALIENCE_OF_MOTION;
        if (entity_equal(sought, an_object(each->index)) || is_of_type_sought(self, viewer, seen))
            each->salience += SALIENCE_OF_THE_GOAL;
    }
    for (size_t i = 0; i < count; i++) {
        const object *seen = &self->objects[ranked[i].index];
        self->tallies.items[seen->traits.type] = self->tallies.items[seen->traits.color] =
            (adjective_tally){0};
    }
}

/* Sorts objects by size, or by salience to an agent that attends. */
static void rank(world *self, id_list *objects, const body *attending) {
    ranked_object *ranked = arena_new(&self->percept_memory, objects->count, sizeof *ranked);
    for (size_t i = 0; i < objects->count; i++) {
        uint32_t index = objects->items[i];
        ranked[i] =
            (ranked_object){(double)self->objects[index].size, self->objects[index].lot, index};
    }
    if (attending)
        add_attention(self, attending, ranked, objects->count);
    memory_sort(ranked, objects->count, sizeof *ranked, most_salient_first);
    for (size_t i = 0; i < objects->count; i++)
        objects->items[i] = ranked[i].index;
}

/* `attending` is NULL for the order of size, which is the same for all. */
static const id_list *ranked_view(world *self, uint32_t index, const body *attending) {
    id_list *view = attending ? &self->scratch : &world_place(self, index)->biggest_first;
    if (attending || view->count == 0) {
        view->count = 0;
        world_list_contents(self, a_place(index), false, view);
        rank(self, view, attending);
    }
    return view;
}

const id_list *world_biggest_first(world *self, uint32_t index) {
    return ranked_view(self, index, NULL);
}

static bool misses_any(const world *self, const body *viewer, const id_list *view) {
    vec_each (index, view)
        if (body_misses(self, viewer, an_object(*index)))
            return true;
    return false;
}

/* The glance of Li and Allbeck: of n objects, the m biggest, with m uniform on 5..n. With
 * attention, it is the 5 to 9 most salient. */
void world_survey(world *self, uint32_t agent) {
    body *viewer = &self->bodies[agent];
    bool attends = viewer->cohort->seats->profile->attends;
    const id_list *view = ranked_view(self, viewer->place, attends ? viewer : NULL);
    size_t count = view->count;
    size_t fewest = attends ? NARROWEST_SPAN : self->scenario->settings.glance;
    /* Seeing fewer than the fewest tells an agent that there is no more. Seeing just that many does
     * not. */
    if (count < fewest && !misses_any(self, viewer, view))
        viewer->survey = WITS__SURVEY__SURVEY_COMPLETE;
    if (viewer->survey == WITS__SURVEY__SURVEY_GLANCE && count >= fewest) {
        size_t drawn =
            fewest + random_below(&viewer->eyes, (attends ? WIDEST_SPAN : count) - fewest + 1);
        count = MIN(count, drawn);
    }
    for (size_t i = 0; i < count; i++)
        vec_push(&viewer->shown, (sighting){view->items[i], DRAWS_THE_EYE});
    /* Doors always show, and do not count. */
    self->scratch.count = 0;
    world_list_doors(self, viewer->place, &self->scratch);
    vec_each (door, &self->scratch)
        vec_push(&viewer->shown, (sighting){*door, DRAWS_THE_EYE});
}
