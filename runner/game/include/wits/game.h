/* A game engine gives the bodies, and Wits the minds: link libwits-simulation. docs/engines.md
 * tells how the calls go together.
 *
 * Use a game from one thread at a time. It thinks on a thread of its own, for which only start,
 * wait, stop and free ever wait.
 *
 * Each `err` may be NULL. A call clears it, or else fills it in and returns NULL or false. After
 * WITS_BAD_INPUT the game is as it was. After WITS_RUN_FAILED or WITS_NO_MEMORY it is over, and can
 * be taken up again from its folder.
 *
 * Texts are UTF-8, and NULL stands for an empty one. Lengths are metres. The floor is x and y, and
 * z is up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "wits/error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_game wits_game;

typedef struct {
    double x, y, z;
} wits_vector;

/* The scenario's file has the agents, actions and laws. It is read when the game starts. */
wits_game *wits_game_new(const char *scenario, wits_error *err);
/* Stops the game, if that was not done. It accepts NULL. */
void wits_game_free(wits_game *self);

/* Before the start, these describe the level. Each lays its keys over what the scenario has under
 * that name, or else adds to the scenario. `more` is a YAML map of any further keys, such as
 * "{type: table, fixed: true}". `at` may be NULL. */
bool wits_game_add_place(wits_game *self, const char *name, double x, double y, double width,
                         double depth, const char *more, wits_error *err);
bool wits_game_add_door(wits_game *self, const char *from, const char *to, const wits_vector *at,
                        const char *more, wits_error *err);
bool wits_game_add_thing(wits_game *self, const char *name, const char *in, const wits_vector *at,
                         const char *more, wits_error *err);
bool wits_game_add_character(wits_game *self, const char *name, const char *in,
                             const wits_vector *at, const char *more, wits_error *err);
/* A character without a mind, which does what the calls below tell it to. */
bool wits_game_add_player(wits_game *self, const char *name, const char *in, const wits_vector *at,
                          const char *more, wits_error *err);
/* KEY=VALUE, as for --set. */
bool wits_game_set(wits_game *self, const char *setting, wits_error *err);

/* Leave any of these zero for its default. */
typedef struct {
    double tick_seconds;   /* Of the engine's time. The default is 0.25. */
    const char *folder;    /* A new one for the run. The default is the next under runs/. */
    const char *knowledge; /* The path of a commonsense base, as for --kb. */
    const char *saved;     /* A saved game, or the folder of an earlier one, with the same level. */
} wits_game_options;

/* `options` may be NULL. The first frame has news of every body and thing. */
bool wits_game_start(wits_game *self, const wits_game_options *options, wits_error *err);

typedef enum {
    WITS_NEWS_BODY,    /* A character has come, has been put elsewhere, or looks different. */
    WITS_NEWS_THING,   /* Likewise a thing. `text` is its state, and `other` is beyond a door. */
    WITS_NEWS_GONE,    /* Either has left the world. */
    WITS_NEWS_DOING,   /* A character does `verb` to `target` and `other`, or nothing. */
    WITS_NEWS_SPEECH,  /* It says `text` to `target`, or to all. `verb` is the speech act. */
    WITS_NEWS_EVENT,   /* Any other event: `verb` is its kind, and `text` is as in `wits log`. */
    WITS_NEWS_SAVED,   /* The file `name` holds the game. */
    WITS_NEWS_TROUBLE, /* The game goes on, but `text` tells what has failed. */
    WITS_NEWS_END,     /* The scenario's `until` holds, or its `calls` are spent. */
} wits_news_kind;

/* No text is NULL. */
typedef struct {
    uint64_t tick;
    int32_t kind;
    int32_t path_count; /* DOING: 0 if it is to stand. */
    const char *name, *type, *color, *place;
    const char *holder; /* The character or thing that has it, if it does not lie at `position`. */
    const char *verb, *target, *other, *text;
    const wits_vector *path; /* Through each door on its way. A navmesh needs only the last. */
    wits_vector position;
    double size;
    double speed;      /* In metres a second. */
    double within;     /* How near to the end of the path it must come. */
    uint8_t is_placed; /* Wits has put it at `position` or with `holder`, so do likewise. */
    uint8_t is_on_top, is_closed, is_fixed;
    uint8_t is_heard; /* SPEECH: a player hears or says it. */
} wits_news;

/* Once in each frame. `seconds` have passed since the last, or 0 in a pause. It sets off at most
 * one tick, and none while earlier news is unread. */
bool wits_game_frame(wits_game *self, double seconds, double budget_seconds, wits_error *err);
/* The next piece of news, which lasts until the next call of this. NULL if there is none, or if the
 * frame's budget is spent: the rest then keeps for the next frame. Each frame gets at least one. */
const wits_news *wits_game_next(wits_game *self);

/* Where a body or a thing is now. Without a `place`, it is the one that holds the position. */
bool wits_game_move(wits_game *self, const char *name, double x, double y, double z,
                    const char *place, wits_error *err);
/* A body is as near to the end of its path as it can get. */
bool wits_game_arrive(wits_game *self, const char *name, wits_error *err);
/* It cannot get there, so its action fails as `blocked`. */
bool wits_game_block(wits_game *self, const char *name, wits_error *err);
/* Whether a body or a thing is out of a character's sight, until it is said otherwise. */
bool wits_game_hide(wits_game *self, const char *viewer, const char *target, bool is_hidden,
                    wits_error *err);

/* What a player does on the next tick. A later action replaces an earlier one. */
bool wits_game_act(wits_game *self, const char *player, const char *verb, const char *target,
                   const char *other, bool on_top, wits_error *err);
bool wits_game_say(wits_game *self, const char *player, const char *to, const char *text,
                   wits_error *err);
/* Asks where a thing is, by its name or its type. */
bool wits_game_ask(wits_game *self, const char *player, const char *to, const char *what,
                   wits_error *err);
/* Explains `concept(example)` from the player's `theory`. The example must be where both stand. */
bool wits_game_teach(wits_game *self, const char *player, const char *learner, const char *lesson,
                     wits_error *err);

/* Has the game written to this file, as of its last tick. SAVED or TROUBLE tells how that went. */
bool wits_game_save(wits_game *self, const char *path, wits_error *err);
/* Waits until the tick under way and any saving are done, as a test or a loading screen may. */
bool wits_game_wait(wits_game *self, wits_error *err);
/* Finishes any saving, ends the outside agents, and closes the run at its present tick. */
bool wits_game_stop(wits_game *self, wits_error *err);

/* As of the last frame, wait or stop. Before the start, they are 0 and empty. */
uint64_t wits_game_tick(const wits_game *self);
const char *wits_game_digest(const wits_game *self);
const char *wits_game_folder(const wits_game *self);

#ifdef __cplusplus
}
#endif
