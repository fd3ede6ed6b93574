/* Telling a slip of the fingers from a word that is merely new. */
#pragma once

#include "agents/knowledge/commonsense.h"
#include "common/base/text.h"

/* Whether common sense knows it as a thing or as a place, and not only by its head word. */
bool spelling_is_known_type(commonsense *sense, const char *word);

/* Whether the typed word was surely meant to be its suggestion. "height" beside "weight" is not,
 * nor is "room_2" beside "room_1". */
bool spelling_is_slip(commonsense *sense, const suggestion *hint);
