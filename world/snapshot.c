/* The world between two ticks. What the scenario or the seed settles is left out, as is all that
 * lasts for one tick only. */
#include "common/base/text.h"
#include "common/logic/archive.h"
#include "common/logic/scene.h"
#include "world/state.h"

enum { FORMAT = 1 };
#define OWNER "the world"

static void archive_shape(archive *file, const scenario_spec *scenario) {
    uint64_t shape[] = {scenario->plan->seed,           scenario->places.count,
                        scenario->agents.count,         scenario->objects.count,
                        scenario->doors.doorways.count, scenario->sensations.count,
                        scenario->actions.count};
    for (size_t i = 0; i < COUNT_OF(shape); i++)
        archive_require(file, archive_value(file, shape[i], UINT64_MAX) == shape[i]);
}

static void archive_entity(archive *file, const scenario_spec *scenario, entity *which) {
    size_t counts[] = {[A_PLACE] = scenario->places.count,
                       [AN_AGENT] = scenario->agents.count,
                       [AN_OBJECT] = scenario->objects.count};
    archive_up_to(file, &which->kind, AN_OBJECT);
    if (which->kind != NOWHERE)
        archive_index(file, &which->index, counts[which->kind]);
}

/* An object's parent follows from the one list that it is in. */
static void archive_contents(archive *file, world *self, id_list *contents, entity parent) {
    archive_each (file, index, contents) {
        archive_index(file, index, self->scenario->objects.count);
        if (archive_restores(file) && archive_is_sound(file) &&
            archive_require(file, self->objects[*index].parent.kind == NOWHERE))
            self->objects[*index].parent = parent;
    }
}

static void archive_place(archive *file, world *self, uint32_t index) {
    archive_contents(file, self, &self->places[index].contents, a_place(index));
    archive_each (file, agent, &self->places[index].agents) {
        archive_index(file, agent, self->scenario->agents.count);
        if (archive_restores(file) && archive_is_sound(file) &&
            archive_require(file, !self->bodies[*agent].present)) {
            self->bodies[*agent].present = true;
            self->bodies[*agent].place = index;
        }
    }
}

/* An object's texts must live as long as the scenario. */
static char *lasting(world *self, const char *text) {
    return wire_text(
        symbols_text(&self->scenario->words, symbols_atom(&self->scenario->words, text)));
}

static void archive_attribute(archive *file, world *self, Wits__Attribute **attribute) {
    const char *name = archive_text(file, *attribute ? (*attribute)->name : NULL);
    constant value = *attribute ? constant_from_wire((*attribute)->value) : (constant){0};
    archive_constant(file, &value);
    if (!archive_restores(file))
        return;
    Wits__Constant *wire = constant_to_wire(&self->tick_memory, value);
    if (value.kind == CONSTANT_ATOM)
        wire->text = lasting(self, value.atom);
    *attribute = new_attribute(lasting(self, name), wire);
}

static void archive_object(archive *file, world *self, uint32_t index) {
    const object_spec *spec = &self->scenario->objects.items[index];
    object *each = &self->objects[index];
    archive_contents(file, self, &each->contents, an_object(index));
    archive_bool(file, &each->on_top);
    archive_point(file, &each->position);
    archive_up_to(file, &each->lid, WITS__LID__LID_CLOSED);
    archive_u64(file, &each->moved_at);
    if (spec->smart) {
        archive_index(file, &each->state, spec->smart->state_count);
        archive_up_to(file, &each->state_ends, INT64_MAX);
    }
    const char *color =
        archive_text_or_null(file, text_equal(each->color, spec->color) ? NULL : each->color);
    if (archive_restores(file) && color)
        each->color = lasting(self, color);
    archive_bool(file, &each->owns_attributes);
    if (!each->owns_attributes)
        return;
    each->attribute_count = archive_count(file, each->attribute_count);
    if (archive_restores(file))
        each->attributes = memory_new(each->attribute_count, sizeof *each->attributes);
    for (size_t i = 0; i < each->attribute_count; i++)
        archive_attribute(file, self, &each->attributes[i]);
}

/* NULL, and a fault, unless that is a smart object. */
static const nature *required_nature(archive *file, const scenario_spec *scenario, entity which) {
    bool is_object = archive_require(file, which.kind == AN_OBJECT);
    const nature *smart = is_object ? scenario->objects.items[which.index].smart : NULL;
    archive_require(file, smart);
    return smart;
}

/* A response goes as its number among those of all of the target's states. */
static void archive_felt(archive *file, const scenario_spec *scenario, activity *doing) {
    const nature *smart =
        archive_flag(file, doing->felt) ? required_nature(file, scenario, doing->target) : NULL;
    if (!smart)
        return;
    VEC(const response *) all = {0};
    uint32_t number = 0;
    for (uint32_t state = 0; state < smart->state_count; state++)
        for (size_t i = 0; i < smart->states[state].response_count; i++)
            vec_push(&all, &smart->states[state].responses[i]);
    while (number < all.count && all.items[number] != doing->felt)
        number++;
    archive_index(file, &number, all.count);
    if (number < all.count)
        doing->felt = all.items[number];
    vec_free(&all);
}

static void archive_activity(archive *file, const scenario_spec *scenario, activity *doing) {
    archive_index_or_none(file, &doing->verb, scenario->actions.count);
    if (doing->verb == NONE)
        return;
    archive_entity(file, scenario, &doing->target);
    archive_entity(file, scenario, &doing->other);
    archive_bool(file, &doing->has_other);
    archive_bool(file, &doing->on_top);
    archive_owned_text(file, &doing->named_target);
    archive_require(file, doing->named_target);
    archive_u32(file, &doing->ticks_left);
    archive_bool(file, &doing->has_reached);
    archive_felt(file, scenario, doing);
    archive_up_to(file, &doing->due_tick, INT64_MAX);
    archive_indices(file, &doing->route, scenario->doors.doorways.count);
    archive_up_to(file, &doing->doors_passed, doing->route.count);
    archive_i64(file, &doing->passage_walked);
    archive_point(file, &doing->goal);
}

static void archive_stimulus(archive *file, const scenario_spec *scenario, stimulus *felt) {
    archive_index(file, &felt->object, scenario->objects.count);
    archive_index(file, &felt->way, PASSIVE_SENSES);
    archive_bool(file, &felt->in_view);
    const nature *smart = required_nature(file, scenario, an_object(felt->object));
    if (!smart)
        return;
    uint32_t state = 0;
    while (state < smart->state_count && &smart->states[state].passive[felt->way] != felt->gives)
        state++;
    archive_index(file, &state, smart->state_count);
    felt->gives = &smart->states[state].passive[felt->way];
}

static void archive_senses(archive *file, const scenario_spec *scenario, const body_plan *rules,
                           senses *own) {
    archive_each (file, felt, &own->stimuli)
        archive_stimulus(file, scenario, felt);
    archive_each (file, progress, &own->feelings) {
        archive_bool(file, &progress->is_met);
        archive_u64(file, &progress->met_since);
        archive_each (file, earned, &progress->spells) {
            archive_u64(file, &earned->from);
            archive_u64(file, &earned->until);
        }
    }
    archive_require(file, own->feelings.count <= rules->count);
    archive_indices(file, &own->active, scenario->sensations.count);
    archive_up_to(file, &own->due, INT64_MAX);
}

static void archive_body(archive *file, world *self, uint32_t agent) {
    const scenario_spec *scenario = self->scenario;
    body *each = &self->bodies[agent];
    archive_bool(file, &each->lost);
    archive_point(file, &each->position);
    archive_bool(file, &each->moved);
    archive_u64(file, &each->walked);
    archive_contents(file, self, &each->contents, an_agent(agent));
    archive_activity(file, scenario, &each->doing);
    archive_up_to(file, &each->alarm, INT64_MAX);
    archive_senses(file, scenario,
                   &scenario->cohorts.items[scenario->agents.items[agent].cohort].body,
                   &each->senses);
    archive_u64(file, &each->eyes.state);
    archive_owned_text(file, &each->seeking);
    archive_indices(file, &each->noticed, scenario->objects.count);
    archive_indices(file, &each->company, 2 * scenario->agents.count);
}

static void archive_world(archive *file, world *self) {
    const scenario_spec *scenario = self->scenario;
    archive_shape(file, scenario);
    archive_up_to(file, &self->tick, MAX_TICKS);
    archive_up_to(file, &self->next_event, scenario->schedule.count);
    archive_indices(file, &self->active, scenario->agents.count);
    for (uint32_t index = 0; index < scenario->places.count; index++)
        archive_place(file, self, index);
    for (uint32_t index = 0; index < scenario->objects.count; index++)
        archive_object(file, self, index);
    for (uint32_t agent = 0; agent < scenario->agents.count; agent++)
        archive_body(file, self, agent);
}

void world_save(const world *self, buffer *out) {
    archive file = archive_to_save(out, FORMAT, OWNER);
    archive_world(&file, (world *)self);
    archive_close(&file, NULL);
}

static bool lies_within_itself(const world *self, uint32_t index) {
    entity around = an_object(index);
    for (unsigned depth = 0; around.kind == AN_OBJECT && depth <= MAX_NESTED_OBJECTS + 1; depth++)
        around = self->objects[around.index].parent;
    return around.kind == AN_OBJECT;
}

world *world_restore(scenario_spec *scenario, taxonomy common_sense, slice state, error *err) {
    world *self = world_new(scenario, common_sense);
    archive file = archive_to_restore(state, FORMAT, OWNER);
    archive_world(&file, self);
    for (uint32_t index = 0; index < scenario->objects.count; index++)
        archive_require(&file, !lies_within_itself(self, index));
    if (!archive_close(&file, err)) {
        world_destroy(self);
        return NULL;
    }
    vec_each (agent, &self->active)
        self->bodies[*agent].listed_as_active = true;
    for (size_t agent = 0; agent < scenario->agents.count; agent++) {
        self->doing_count += self->bodies[agent].doing.verb != NONE;
        aim(self, &self->bodies[agent].doing);
    }
    rebuild_timers(self);
    return self;
}
