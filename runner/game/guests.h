/* The agents of a game that are other programs. They speak the broker's protocol over ZeroMQ, but
 * may come and go at any time. Each of them `thinks`, so a vacant seat holds up nobody. */
#pragma once

#include "runner/game/news.h"

typedef struct guests guests;

bool guests_are_expected(const scenario_spec *scenario);
/* Listens, and writes seats.json. It borrows its arguments, and tells of trouble in the news. */
guests *guests_open(simulation *run, newsroom *news, const char *folder, error *err);
/* Ends its programs. `reason` is empty after a game that went well. It accepts NULL. */
void guests_close(guests *self, const char *reason);

/* Waits briefly for a frame, or until `bell` is readable, and deals with what has come. It also
 * starts the programs, which end with the thread that calls it. */
void guests_serve(guests *self, int bell);
/* After a step. */
void guests_follow_cast(guests *self);
/* Once the tick's turns are open. */
void guests_offer_turns(guests *self);
/* Whether a thought that is due is still worth waiting for. Whoever is late is sent away. */
bool guests_owe_answers(guests *self, double seconds_waited);
