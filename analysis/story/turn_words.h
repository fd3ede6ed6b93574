/* An agent's turn in plain words, without its name. */
#pragma once

#include "common/wire/wire.h"

const char *percept_in_words(arena *memory, const Wits__Percept *percept);

/* Leaves out the notes. */
const char *decision_in_words(arena *memory, const Wits__Decision *decision);
