/* What a player does becomes the decision of its seat, as if a program had sent it. */
#pragma once

#include "runner/game/input.h"

typedef struct {
    const char *player;
    const char *verb, *target, *other; /* For speech, `target` is whom it is for, */
    const char *text;                  /* and this is what it says, asks for or teaches. */
    bool on_top;
} player_order;

bool player_act(reporter *self, const player_order *order, error *err);
bool player_say(reporter *self, const player_order *order, error *err);
bool player_ask(reporter *self, const player_order *order, error *err);
bool player_teach(reporter *self, const player_order *order, error *err);
