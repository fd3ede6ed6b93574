/* An agent's memory with real common sense, for tests that hand it percepts themselves. */
#pragma once

#include "agents/minds/places/atlas.h"

typedef struct {
    commonsense *sense;
    stock common;
    atlas memory;
    uint64_t tick, notes;
} head;

void head_open(head *self);
void head_close(head *self);

/* Enters a place, which has a sign unless `type` is empty, and sees things of these types, given as
 * "a, b". Each is named PLACE_N, from 1. The percept can be changed before head_perceive. */
Wits__Percept *percept_of_room(const char *place, const char *type, const char *things,
                               Wits__Survey survey);
void head_perceive(head *self, const Wits__Percept *percept);
