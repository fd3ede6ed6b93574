/* The world between two ticks. What the scenario or the seed settles is left out, as is all that
 * lasts for one tick only. */
#include "common/base/text.h"
#include "common/logic/archive.h"
#include "common/logic/scene.h"
#include "world/state.h"

enum { FORMAT = 5 };
#define OWNER "the world"

static void archive_shape(archive *file, const scenario_spec *scenario) {
    uint64_t shape[] = {
        scenario->plan->seed,    scenario_count(scenario, A_PLACE), scenario->agents.count,
        scenario->objects.count, scenario->doors.doorways.count,    scenario->sensations.count,
        scenario->actions.count, scenario->prototypes.count,        scenario->networks.count};
    for (size_t i = 0; i < COUNT_OF(shape); i++)
        archive_require(file, archive_value(file, shape[i], UINT64_MAX) == shape[i]);
}

/* Only the rows beyond the scenario's own can change hands. */
static void archive_table(archive *file, world *self, entity_kind kind) {
    const scenario_spec *scenario = self->scenario;
    entity_table *table = &self->tables[kind];
    uint32_t authored = scenario_count(scenario, kind);
    size_t count = authored + archive_count(file, table->count - authored);
    for (entity row = {kind, authored}; row.index < count && archive_is_sound(file); row.index++) {
        if (row.index == table->count)
            world_add_row(self, kind);
        identity *id = world_identity(self, row);
        archive_u32(file, &id->generation);
        row.generation = id->generation;
        const char *name = archive_text_or_null(file, id->name);
        uint32_t prototype = id->prototype;
        archive_index(file, &prototype,
                      kind == AN_AGENT ? scenario->cohorts.count
                                       : scenario->objects.count + scenario->prototypes.count);
        if (name && archive_restores(file) && archive_is_sound(file))
            world_fill_row(self, row, prototype, name);
    }
    archive_indices(file, &table->vacant, table->count);
}

static void archive_entity(archive *file, const world *self, entity *which) {
    archive_up_to(file, &which->kind, AN_OBJECT);
    if (which->kind != NOWHERE)
        archive_index(file, &which->index, self->tables[which->kind].count);
    archive_u32(file, &which->generation);
}

/* An object's parent follows from the one list that it is in. */
static void archive_contents(archive *file, world *self, id_list *contents, entity parent) {
    archive_each (file, index, contents) {
        archive_index(file, index, self->tables[AN_OBJECT].count);
        if (archive_restores(file) && archive_is_sound(file) &&
            archive_require(file, self->objects[*index].spec &&
                                      self->objects[*index].parent.kind == NOWHERE))
            self->objects[*index].parent = parent;
    }
}

/* It goes as a text only if it is not the usual one. */
static void archive_adjective(archive *file, world *self, uint32_t *adjective, const char *usual) {
    const char *now = names_text(&self->adjectives, *adjective);
    const char *text = archive_text_or_null(file, text_equal(now, usual) ? NULL : now);
    if (archive_restores(file) && text)
        *adjective = names_add(&self->adjectives, text);
}

static void archive_traits(archive *file, world *self, traits *each, const char *usual_type,
                           const char *usual_color) {
    archive_adjective(file, self, &each->type, usual_type);
    archive_adjective(file, self, &each->color, usual_color);
    if (!archive_flag(file, each->owns_attributes))
        return;
    const names *known = &self->first_scenario->attributes;
    size_t count = archive_count(file, each->attributes.count);
    if (archive_restores(file)) {
        each->attributes.count = 0;
        traits_set_attribute(each, "",
                             constant_atom("")); /* It owns its list, though that is empty. */
    }
    for (size_t i = 0; i < count; i++) {
        attribute saved = archive_restores(file) ? (attribute){""} : each->attributes.items[i];
        uint32_t number = names_find(known, saved.name);
        archive_index(file, &number, names_count(known));
        archive_constant(file, &saved.value);
        if (archive_restores(file) && archive_is_sound(file))
            traits_set_attribute(each, names_text(known, number), saved.value);
    }
}

static void archive_place(archive *file, world *self, uint32_t index) {
    archive_traits(file, self, &self->place_traits[index], map_place(self->scenario, index)->type,
                   "");
    if (archive_restores(file))
        place_note_traits(self, index);
    const place *known = self->places[index];
    if (!archive_flag(file, known && known->contents.count + known->agents.count > 0))
        return;
    archive_contents(file, self, &world_place(self, index)->contents, a_place(index));
    archive_each (file, agent, &world_place(self, index)->agents) {
        archive_index(file, agent, self->tables[AN_AGENT].count);
        if (archive_restores(file) && archive_is_sound(file) &&
            archive_require(file, self->bodies[*agent].cohort && !self->bodies[*agent].present)) {
            self->bodies[*agent].present = true;
            self->bodies[*agent].place = index;
        }
    }
}

static bool is_untouched(const world *self, uint32_t index) {
    const place *known = self->places[index];
    return (!known || known->contents.count + known->agents.count == 0) &&
           place_is_unchanged(self, index);
}

/* Each follows the number of untouched places before it. */
static void archive_places(archive *file, world *self) {
    uint32_t count = self->tables[A_PLACE].count;
    for (uint32_t index = 0; index < count && archive_is_sound(file); index++) {
        uint32_t untouched = 0;
        while (!archive_restores(file) && index + untouched < count &&
               is_untouched(self, index + untouched))
            untouched++;
        index += (uint32_t)archive_value(file, untouched, count - index);
        if (index < count)
            archive_place(file, self, index);
    }
}

static void archive_object(archive *file, world *self, uint32_t index) {
    const object_spec *spec = self->objects[index].spec;
    object *each = &self->objects[index];
    archive_contents(file, self, &each->contents, an_object(index));
    archive_traits(file, self, &each->traits, spec->type, spec->color);
    archive_up_to(file, &each->size, MAX_COORDINATE);
    archive_bool(file, &each->on_top);
    archive_point(file, &each->position);
    archive_up_to(file, &each->lid, WITS__LID__LID_CLOSED);
    archive_u64(file, &each->moved_at);
    if (spec->smart) {
        archive_index(file, &each->state, spec->smart->state_count);
        archive_up_to(file, &each->state_ends, INT64_MAX);
    }
}

/* NULL, and a fault, unless that is a smart object. */
static const nature *required_nature(archive *file, const world *self, entity which) {
    bool is_object =
        archive_require(file, which.kind == AN_OBJECT && self->objects[which.index].spec);
    const nature *smart = is_object ? self->objects[which.index].spec->smart : NULL;
    archive_require(file, smart);
    return smart;
}

/* A response goes as its number among those of all of the target's states. */
static void archive_felt(archive *file, const world *self, activity *doing) {
    bool is_felt = doing->felt && world_renew(self, doing->target).kind != NOWHERE;
    const nature *smart =
        archive_flag(file, is_felt) ? required_nature(file, self, doing->target) : NULL;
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

static void archive_activity(archive *file, const world *self, activity *doing) {
    archive_index_or_none(file, &doing->verb, self->scenario->actions.count);
    if (doing->verb == NONE)
        return;
    archive_entity(file, self, &doing->target);
    archive_entity(file, self, &doing->other);
    archive_bool(file, &doing->has_other);
    archive_bool(file, &doing->on_top);
    archive_owned_text(file, &doing->named_target);
    archive_require(file, doing->named_target);
    archive_u32(file, &doing->ticks_left);
    archive_bool(file, &doing->has_reached);
    archive_felt(file, self, doing);
    archive_up_to(file, &doing->due_tick, INT64_MAX);
    archive_indices(file, &doing->route, self->tables[A_PLACE].count);
    archive_up_to(file, &doing->doors_passed, doing->route.count);
    archive_i64(file, &doing->passage_walked);
    archive_point(file, &doing->goal);
}

static void archive_stimulus(archive *file, const world *self, stimulus *felt) {
    archive_index(file, &felt->object, self->tables[AN_OBJECT].count);
    archive_index(file, &felt->way, PASSIVE_SENSES);
    archive_bool(file, &felt->in_view);
    const nature *smart = required_nature(file, self, an_object(felt->object));
    if (!smart)
        return;
    uint32_t state = 0;
    while (state < smart->state_count && &smart->states[state].passive[felt->way] != felt->gives)
        state++;
    archive_index(file, &state, smart->state_count);
    felt->gives = &smart->states[state].passive[felt->way];
}

static void archive_senses(archive *file, const world *self, const body_plan *rules, senses *own) {
    archive_each (file, felt, &own->stimuli)
        archive_stimulus(file, self, felt);
    archive_each (file, progress, &own->feelings) {
        archive_bool(file, &progress->is_met);
        archive_u64(file, &progress->met_since);
        archive_each (file, earned, &progress->spells) {
            archive_u64(file, &earned->from);
            archive_u64(file, &earned->until);
        }
    }
    archive_require(file, own->feelings.count <= rules->count);
    archive_indices(file, &own->active, self->scenario->sensations.count);
    archive_up_to(file, &own->due, INT64_MAX);
}

static void archive_body(archive *file, world *self, uint32_t agent) {
    body *each = &self->bodies[agent];
    archive_bool(file, &each->lost);
    archive_bool(file, &each->is_removed);
    archive_traits(file, self, &each->traits, each->cohort->type, each->cohort->color);
    archive_each (file, held, &each->ties) {
        archive_index(file, &held->network, self->scenario->networks.count);
        archive_index(file, &held->other, self->tables[AN_AGENT].count);
        archive_require(file, archive_is_sound(file) && self->bodies[held->other].cohort);
    }
    archive_u64(file, &each->views_hash);
    archive_point(file, &each->position);
    archive_bool(file, &each->moved);
    archive_u64(file, &each->walked);
    archive_contents(file, self, &each->contents, an_agent(agent));
    archive_activity(file, self, &each->doing);
    archive_up_to(file, &each->alarm, INT64_MAX);
    archive_senses(file, self, &each->cohort->body, &each->senses);
    archive_u64(file, &each->eyes.state);
    archive_owned_text(file, &each->seeking);
    archive_indices(file, &each->noticed, self->tables[AN_OBJECT].count);
    archive_indices(file, &each->inspected, self->tables[AN_OBJECT].count);
    archive_u64(file, &each->company_hash);
}

static void archive_world(archive *file, world *self) {
    for (entity_kind kind = AN_AGENT; kind <= AN_OBJECT; kind++)
        archive_table(file, self, kind);
    archive_up_to(file, &self->tick, MAX_TICKS);
    archive_up_to(file, &self->next_event, self->scenario->schedule.count);
    archive_indices(file, &self->active, self->tables[AN_AGENT].count);
    archive_names(file, &self->stems);
    archive_each (file, number, &self->last_numbers)
        archive_u64(file, number);
    archive_places(file, self);
    for (uint32_t index = 0; index < self->tables[AN_OBJECT].count; index++)
        if (self->objects[index].spec)
            archive_object(file, self, index);
    for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++)
        if (self->bodies[agent].cohort)
            archive_body(file, self, agent);
    if (!archive_flag(file, self->law_facts))
        return;
    /* A change may have taken the last law away. */
    fact_base *unwanted =
        self->law_facts ? NULL : fact_base_new(self->scenario, self->common_sense);
    fact_base_archive_events(unwanted ? unwanted : self->law_facts, file);
    fact_base_destroy(unwanted);
}

/* The state of a world without an engine ends before this. */
static void archive_engine(archive *file, world *self) {
    if (archive_restores(file) ? file->rest.size == 0 : !self->is_driven)
        return;
    archive_bool(file, &self->is_driven);
    for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++) {
        body *each = &self->bodies[agent];
        archive_bool(file, &each->doing.has_arrived);
        archive_bool(file, &each->doing.is_blocked);
        archive_each (file, code, &each->hidden) {
            archive_u32(file, code);
            archive_require(file, *code / 2 < self->tables[*code % 2 ? AN_AGENT : AN_OBJECT].count);
        }
    }
}

static size_t archive_opening(archive *file, const scenario_spec *first, size_t revisions_made) {
    archive_require(file, file->format == FORMAT);
    archive_shape(file, first);
    return (size_t)archive_value(file, revisions_made, first->revisions.count);
}

void world_save(const world *self, buffer *out) {
    archive file = archive_to_save(out, FORMAT, OWNER);
    archive_opening(&file, self->first_scenario, self->revisions_made);
    archive_world(&file, (world *)self);
    archive_engine(&file, (world *)self);
    archive_close(&file, NULL);
}

static bool lies_within_itself(const world *self, uint32_t index) {
    entity around = an_object(index);
    for (unsigned depth = 0; around.kind == AN_OBJECT && depth <= MAX_NESTED_OBJECTS + 1; depth++)
        around = self->objects[around.index].parent;
    return around.kind == AN_OBJECT;
}

static world *restore(const scenario_spec *first, size_t further_revisions, taxonomy common_sense,
                      slice state, error *err) {
    archive file = archive_to_restore(state, FORMAT, OWNER);
    world *self = world_new_revised(first, archive_opening(&file, first, 0) + further_revisions,
                                    common_sense);
    archive_world(&file, self);
    archive_engine(&file, self);
    for (uint32_t index = 0; index < self->tables[AN_OBJECT].count; index++)
        archive_require(&file, !lies_within_itself(self, index));
    if (!archive_close(&file, err)) {
        world_destroy(self);
        return NULL;
    }
    vec_each (agent, &self->active)
        self->bodies[*agent].listed_as_active = true;
    self->living = 0;
    for (uint32_t agent = 0; agent < self->tables[AN_AGENT].count; agent++) {
        self->doing_count += self->bodies[agent].doing.verb != NONE;
        self->living += self->bodies[agent].cohort && !self->bodies[agent].is_removed;
        self->tie_count += self->bodies[agent].ties.count;
        action_aim(self, agent);
    }
    self->tie_count /= 2;
    if (self->law_facts)
        world_attach(self, self->law_facts);
    self->stirrings =
        SIZE_MAX / 2; /* A world that was swept may be too large to match otherwise. */
    timers_rebuild(self);
    return self;
}

world *world_restore(const scenario_spec *scenario, taxonomy common_sense, slice state,
                     error *err) {
    return restore(scenario, 0, common_sense, state, err);
}

void world_revise(world *self) {
    const scenario_spec *first = self->first_scenario;
    size_t due = self->revisions_made;
    while (due < first->revisions.count && first->revisions.items[due].tick <= self->tick)
        due++;
    if (due == self->revisions_made)
        return;
    buffer state = {0};
    world_save(self, &state);
    world *other = restore(first, due - self->revisions_made, self->common_sense,
                           buffer_slice(&state), &self->fault);
    vec_free(&state);
    if (!other)
        return;
    vec_each (base, &self->fact_bases)
        if (*base != self->law_facts)
            vec_push(&other->fact_bases, *base);
    world old = *self; /* The caller keeps its pointer. */
    *self = *other;
    *other = old;
    world_destroy(other);
}
