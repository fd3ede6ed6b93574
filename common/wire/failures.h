/* Why the built-in world lets an action fail. The wire and the log have these in words, so that a
 * scenario or another world can give reasons of its own. */
#pragma once

typedef enum {
    NO_FAILURE,
    FAILURE_NOT_HERE,
    FAILURE_NO_WAY_THERE,
    FAILURE_HELD_BY_ANOTHER,
    FAILURE_NO_LID,
    FAILURE_FIXED,
    FAILURE_NOT_HELD,
    FAILURE_CLOSED,
    FAILURE_INSIDE_ITSELF,
    FAILURE_NESTED_TOO_DEEP,
    FAILURE_NOTHING_TO_SAY,
    FAILURE_NOT_HEARD,
    FAILURE_UNKNOWN_ACTION,
    FAILURE_NOT_AN_OBJECT,
    FAILURE_NOT_IN_THE_WORLD,
    FAILURE_NO_SUCH_STATE,
    FAILURE_NO_SUCH_DESTINATION,
    FAILURE_LOCKED,
    FAILURE_FULL,
    FAILURE_NOT_AN_AGENT,
    FAILURE_NAME_TAKEN,
    FAILURE_UNFIT_VALUE,
    FAILURE_OF_CONDITION, /* It also stands for any words that are none of the above, */
    FAILURE_BLOCKED,      /* such as those of this one, which only a game engine can cause. */
} failure;

const char *failure_words(failure which);
failure failure_named(const char *words);
