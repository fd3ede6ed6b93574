#include "runner/game/input.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "runner/game/level.h"
#include "scenario/map.h"

typedef struct acquaintance {
    entity_kind kind;
    uint64_t placed_at, sent_at;
    uint64_t reported_in; /* One more than the number of the last input with a motion of it, */
    size_t motion;        /* and which motion that is. */
} acquaintance;

void input_destroy(game_input *self) {
    if (!self)
        return;
    vec_free(&self->motions);
    vec_free(&self->occlusions);
    names_free(&self->pairs);
    vec_free(&self->moves);
    arena_free(&self->memory);
    free(self);
}

static acquaintance *meet(reporter *self, const char *name, entity_kind sort) {
    uint32_t number = names_add(&self->known, name);
    vec_extend(&self->acquaintances, (size_t)number + 1);
    self->acquaintances.items[number].kind = sort;
    return &self->acquaintances.items[number];
}

void reporter_begin(reporter *self, const scenario_spec *scenario) {
    self->scenario = scenario;
    self->filling = memory_new(1, sizeof *self->filling);
    vec_each (agent, &scenario->agents)
        meet(self, agent->name, AN_AGENT);
    vec_each (object, &scenario->objects)
        meet(self, object->name, AN_OBJECT);
}

void reporter_free(reporter *self) {
    input_destroy(self->filling);
    input_destroy(self->spare);
    names_free(&self->known);
    vec_free(&self->acquaintances);
}

void reporter_meet(reporter *self, const wits_news *news) {
    if (news->kind == WITS_NEWS_BODY || news->kind == WITS_NEWS_THING)
        meet(self, news->name, news->kind == WITS_NEWS_BODY ? AN_AGENT : AN_OBJECT);
}

void reporter_follow(reporter *self, const wits_news *news) {
    if (news->kind == WITS_NEWS_DOING)
        meet(self, news->name, AN_AGENT)->sent_at = news->tick;
    else if (news->is_placed)
        meet(self, news->name, news->kind == WITS_NEWS_BODY ? AN_AGENT : AN_OBJECT)->placed_at =
            news->tick;
}

void reporter_prepare(reporter *self) {
    if (!self->spare)
        self->spare = memory_new(1, sizeof *self->spare);
}

game_input *reporter_hand_over(reporter *self) {
    game_input *full = self->filling;
    self->filling = self->spare;
    self->spare = NULL;
    self->handed++;
    return full;
}

entity_kind reporter_kind_of(const reporter *self, const char *name) {
    uint32_t number = names_find(&self->known, name);
    return number == NONE ? NOWHERE : self->acquaintances.items[number].kind;
}

static uint32_t find(const reporter *self, const char *name, error *err) {
    uint32_t number = names_find(&self->known, name);
    if (number == NONE && check_text(name, 2 * (size_t)MAX_NAME_BYTES, "a name", err))
        error_set(err, "nothing is named \"%s\"; use a name from the level or from the news", name);
    return number;
}

bool reporter_check_character(const reporter *self, const char *name, error *err) {
    return find(self, name, err) != NONE && (reporter_kind_of(self, name) == AN_AGENT ||
                                             fail(err, "%s is a thing; name a character", name));
}

static motion *motion_of(reporter *self, uint32_t number) {
    acquaintance *known = &self->acquaintances.items[number];
    game_input *input = self->filling;
    if (known->reported_in <= self->handed) {
        Wits__Motion *wire = wire_new(&input->memory, motion);
        wire->name = arena_text(&input->memory, names_text(&self->known, number));
        known->reported_in = self->handed + 1;
        known->motion = input->motions.count;
        vec_push(&input->motions, (motion){wire});
    }
    return &input->motions.items[known->motion];
}

bool reporter_move(reporter *self, const char *name, wits_vector position, const char *place,
                   error *err) {
    point spot;
    uint32_t number = find(self, name, err);
    if (number == NONE || !point_from_vector(&spot, position, err) ||
        !check_text(place, 2 * (size_t)MAX_NAME_BYTES, "a place's name", err))
        return false;
    if (*place && scenario_find(self->scenario, place).kind != A_PLACE)
        return fail(err, "no place is named \"%s\"; name one of the level's, or none", place);
    arena *memory = &self->filling->memory;
    motion *latest = motion_of(self, number);
    Wits__Motion *wire = latest->wire;
    wire->position = wire->position ? wire->position : wire_new(memory, point);
    wire->position->x = spot.x;
    wire->position->y = spot.y;
    wire->position->z = spot.z;
    wire->place = text_equal(wire->place, place) ? wire->place : arena_text(memory, place);
    latest->placed_at = self->acquaintances.items[number].placed_at;
    return true;
}

bool reporter_stop(reporter *self, const char *name, bool is_blocked, error *err) {
    if (!reporter_check_character(self, name, err))
        return false;
    uint32_t number = names_find(&self->known, name);
    motion *latest = motion_of(self, number);
    latest->wire->arrived = !is_blocked;
    latest->wire->blocked = is_blocked;
    latest->sent_at = self->acquaintances.items[number].sent_at;
    return true;
}

bool reporter_hide(reporter *self, const char *viewer, const char *target, bool is_hidden,
                   error *err) {
    if (!reporter_check_character(self, viewer, err) || find(self, target, err) == NONE)
        return false;
    game_input *input = self->filling;
    uint32_t pair = names_add_pair(&input->pairs, names_find(&self->known, viewer),
                                   names_find(&self->known, target));
    if (pair == input->occlusions.count) {
        Wits__Occlusion *wire = wire_new(&input->memory, occlusion);
        wire->viewer = arena_text(&input->memory, viewer);
        wire->target = arena_text(&input->memory, target);
        vec_push(&input->occlusions, wire);
    }
    input->occlusions.items[pair]->hidden = is_hidden;
    return true;
}
