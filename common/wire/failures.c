#include "common/wire/failures.h"

#include "common/base/text.h"

static const char *const words_of[] = {
    [NO_FAILURE] = "",
    [FAILURE_NOT_HERE] = "not here",
    [FAILURE_NO_WAY_THERE] = "no way there",
    [FAILURE_HELD_BY_ANOTHER] = "held by another",
    [FAILURE_NO_LID] = "no lid",
    [FAILURE_FIXED] = "fixed",
    [FAILURE_NOT_HELD] = "not held",
    [FAILURE_CLOSED] = "closed",
    [FAILURE_INSIDE_ITSELF] = "inside itself",
    [FAILURE_NESTED_TOO_DEEP] = "nested too deep",
    [FAILURE_NOTHING_TO_SAY] = "nothing to say",
    [FAILURE_NOT_HEARD] = "not heard",
    [FAILURE_UNKNOWN_ACTION] = "unknown action",
    [FAILURE_NOT_AN_OBJECT] = "not an object",
    [FAILURE_NOT_IN_THE_WORLD] = "not in the world",
    [FAILURE_NO_SUCH_STATE] = "no such state",
    [FAILURE_NO_SUCH_DESTINATION] = "no such destination",
    [FAILURE_LOCKED] = "locked",
    [FAILURE_FULL] = "full",
    [FAILURE_NOT_AN_AGENT] = "not an agent",
    [FAILURE_NAME_TAKEN] = "name taken",
    [FAILURE_UNFIT_VALUE] = "unfit value",
    [FAILURE_OF_CONDITION] = "conditions not met",
    [FAILURE_BLOCKED] = "blocked",
};

const char *failure_words(failure which) {
    return words_of[which];
}

failure failure_named(const char *words) {
    failure which = NO_FAILURE;
    while (which < FAILURE_OF_CONDITION && !text_equal(words_of[which], words))
        which++;
    return which;
}
