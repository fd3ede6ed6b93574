/* The game's own thread, and the desk across which it and the engine's thread pass their work. The
 * lock is held only to swap pointers, and a frame does not even wait for that. */
#pragma once

#include <pthread.h>

#include "runner/game/play.h"

typedef struct save_request {
    struct save_request *next;
    char path[];
} save_request;

/* It accepts NULL, and frees all that follow. */
void save_requests_destroy(save_request *self);

typedef struct {
    play *game;
    pthread_t thread;
    int bell; /* An eventfd, rung when there is something new below. */
    pthread_mutex_t lock;
    pthread_cond_t done;

    /* Under the lock: */
    game_input *tick;    /* Until its tick is over. */
    save_request *saves; /* Until they are written. */
    bool must_hurry, must_stop;
    bulletin *news, **news_end;
    bool is_over; /* No tick will come any more. */
    wits_status status;
    error failure;
} desk;

/* Starts the thread. The desk must not move. */
bool desk_open(desk *self, play *game, error *err);
void desk_ring(const desk *self);
/* From now on, the thread waits for no guest. */
void desk_hurry(desk *self);
/* Has the thread finish its work and end the game, and waits for it. */
void desk_stop(desk *self);
/* After desk_stop. */
void desk_free(desk *self);

#define NO_MEMORY_WORDS \
    "Wits has run out of memory; free this game, and take it up again from its folder"
