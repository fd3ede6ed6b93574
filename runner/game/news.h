/* What the engine is told: the difference between the world and what it has been told so far. */
#pragma once

#include "runner/game/input.h"
#include "runner/simulation/simulation.h"

/* The news of one piece of work, which the game's thread hands to the engine's as a whole. */
typedef struct bulletin {
    struct bulletin *next;
    uint64_t tick;
    digest chain;
    VEC(wits_news) items;
    arena memory;
} bulletin;

/* With all that follow it. It accepts NULL. */
void bulletin_destroy(bulletin *self);

/* All zeroes to start, but for the first two. */
typedef struct {
    const simulation *run;
    double tick_seconds;
    VEC(struct told) told[AN_OBJECT + 1]; /* By kind and number. */
    bulletin *draft;                      /* NULL while there is no news. */
    point_list path;
    buffer scratch;
} newsroom;

void newsroom_free(newsroom *self);

/* Leaves out the reports that news has overtaken. The result lasts as long as the input. */
Wits__EngineReport *newsroom_accept(newsroom *self, game_input *input);
/* Of the last step. */
void newsroom_cover_events(newsroom *self);
void newsroom_cover_changes(newsroom *self);
/* News that is only a name and a text. */
PRINTF_LIKE(4)
void newsroom_add(newsroom *self, wits_news_kind sort, const char *name, const char *format, ...);
/* The caller owns it. */
bulletin *newsroom_publish(newsroom *self);
