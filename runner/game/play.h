/* A game's simulation, with its folder, its guests and its news. Once it has begun, only the game's
 * thread touches it. */
#pragma once

#include "runner/game/guests.h"
#include "runner/game/level.h"
#include "runner/library/recording.h"

/* All zeroes to start. */
typedef struct {
    loaded_scenario loaded;
    builtin_commons *commons;
    simulation_setup setup;
    simulation *run;
    recording *record;
    const char *folder; /* Its whole path. */
    guests *outsiders;  /* NULL if the scenario has none. */
    newsroom news;
    arena memory;
} play;

/* Call play_free in any case. The options have their defaults, and no text of theirs is NULL. */
wits_status play_begin(play *self, const level *described, const char *scenario,
                       const wits_game_options *options, error *err);
/* A tick is these two, with any waiting for guests in between. */
void play_open_tick(play *self, game_input *input);
bool play_close_tick(play *self, error *err);
/* Sends the guests away and closes the journal. `reason` is empty unless the game has failed. */
bool play_end(play *self, const char *reason, error *err);
void play_free(play *self);
/* The same after play_begin has failed. It empties the folder, so that the next try can have it. */
void play_discard(play *self);

/* saving.c */
bool play_save(play *self, const char *path, error *err);
/* These make the simulation and its recording. `folder` is NULL for the next free one. */
bool play_start_anew(play *self, const char *folder, error *err);
bool play_load(play *self, const char *saved, const char *folder, error *err);
