#include "common/logic/handling.h"
#include "common/base/memory.h"

// clang-format off
/* What is hidden, what is elsewhere and what never existed are all "not here", so that a failure
 * gives nothing away. */
#define TARGET_AT_HAND \
    {"object(Target)", FAILURE_NOT_HERE}, \
    {"sees(Agent, Target)", FAILURE_NOT_HERE}, \
    {"may_handle(Agent, Target)", FAILURE_HELD_BY_ANOTHER}
#define HELD_FOR_OTHER \
    {"holding(Agent, Target)", FAILURE_NOT_HELD}, \
    {"sees(Agent, Other)", FAILURE_NOT_HERE}
#define OTHER_AT_HAND \
    {"\\+ agent(Other)", FAILURE_NOT_HERE}, \
    {"may_handle(Agent, Other)", FAILURE_HELD_BY_ANOTHER}

const handling handlings[] = {
    {"take", .when = {TARGET_AT_HAND, {"\\+ fixed(Target)", FAILURE_FIXED}},
     "holding(Agent, Target)"},
    {"open", .when = {TARGET_AT_HAND, {"has_lid(Target)", FAILURE_NO_LID},
                      {"can_unlock(Agent, Target)", FAILURE_LOCKED}},
     "open(Target)"},
    {"close", .when = {TARGET_AT_HAND, {"has_lid(Target)", FAILURE_NO_LID}},
     "closed(Target)"},
    {"put", .when = {HELD_FOR_OTHER, OTHER_AT_HAND, {"\\+ closed(Other)", FAILURE_CLOSED}},
     "inside(Target, Other)"},
    {"put", .on_top = true, {HELD_FOR_OTHER, OTHER_AT_HAND},
     "above(Target, Other)"},
    {"give", .when = {HELD_FOR_OTHER, {"agent(Other)", FAILURE_NOT_HERE},
                      {"\\+ may_handle(Agent, Other)", FAILURE_NOT_HERE}},
     "holding(Other, Target)"},
};
// clang-format on

const size_t handling_count = COUNT_OF(handlings);
