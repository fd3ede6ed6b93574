/* What the engine reports between two ticks. It is gathered on the engine's thread, and handed to
 * the game's as a whole. */
#pragma once

#include "common/wire/wire.h"
#include "scenario/scenario.h"
#include "wits/game.h"

/* A report can cross with news that makes it void, so each says what news the engine had read. */
typedef struct {
    Wits__Motion *wire;
    uint64_t placed_at, sent_at; /* The ticks of the news about its position, and about its path. */
} motion;

typedef struct {
    uint32_t agent;
    Wits__Decision *decision;
} player_move;

typedef struct {
    VEC(motion) motions;
    VEC(Wits__Occlusion *) occlusions;
    names pairs; /* Numbered like `occlusions`. */
    VEC(player_move) moves;
    arena memory;
} game_input;

/* It accepts NULL. */
void input_destroy(game_input *self);

/* The engine's side. All zeroes to start. */
typedef struct {
    const scenario_spec *scenario;
    names known; /* Of agents and objects. */
    VEC(struct acquaintance) acquaintances;
    game_input *filling, *spare;
    uint64_t handed; /* How many inputs came before that. */
} reporter;

void reporter_begin(reporter *self, const scenario_spec *scenario);
void reporter_free(reporter *self);
/* As the engine reads it. */
void reporter_follow(reporter *self, const wits_news *news);
/* Makes a name known before its news is read. */
void reporter_meet(reporter *self, const wits_news *news);
/* Takes the memory for the next reporter_hand_over. */
void reporter_prepare(reporter *self);
game_input *reporter_hand_over(reporter *self);

/* Only the latest position of each counts, so an input cannot grow without bound. */
bool reporter_move(reporter *self, const char *name, wits_vector position, const char *place,
                   error *err);
bool reporter_stop(reporter *self, const char *name, bool is_blocked, error *err);
bool reporter_hide(reporter *self, const char *viewer, const char *target, bool is_hidden,
                   error *err);

/* NOWHERE for a name that no agent or object has had. */
entity_kind reporter_kind_of(const reporter *self, const char *name);
/* Fails unless it is an agent's. */
bool reporter_check_character(const reporter *self, const char *name, error *err);
