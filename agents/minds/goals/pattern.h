/* What the two halves of inference share: the parts that things play in an action. */
#pragma once

#include "agents/minds/goals/inference.h"
#include "common/logic/substitution.h"

/* The first roles are the given variables'. */
enum { ROLE_HERE = GIVEN_VARIABLES, FIXED_ROLES };

/* Beside attributes, `type` and `color`, a thing has these. No attribute can be spelled so. */
#define ASPECT_LID " lid"
#define ASPECT_IN " in"
#define ASPECT_ON " on"
#define ASPECT_GONE " gone"

/* Who plays a role in one deed. A new thing has no `before`. */
typedef struct {
    const Wits__Thing *before, *after;
} player;

/* One aspect of a role, before or after. */
typedef struct {
    uint32_t role;
    const char *aspect;
    constant value; /* In the pattern. The empty atom for none. */
    uint32_t names; /* The role that the value is the name of, or NONE. */
    bool is_effect;
    bool is_constant; /* In every success. */

    /* Of a condition: */
    bool is_present;    /* It had some value in every success. */
    bool is_needed;     /* A failure is explained by nothing else. */
    bool is_denied;     /* It must not have this value. */
    double least, most; /* Of a number. */
    bool has_floor, has_ceiling;

    /* Of an effect: */
    uint32_t copies; /* The condition whose value it takes in every success, or NONE. */
    uint32_t shifts; /* The condition to whose value it adds `step`, or NONE. */
    double step;
} feature;

typedef struct {
    arena *memory;
    taxonomy common_sense;
    player *roles; /* In the deed that is the pattern. */
    size_t role_count;
    struct {
        feature *items;
        size_t count;
    } features;
    bool has_moved; /* The successes were in more than one place. */
} pattern;

/* The empty atom if the thing, which may be NULL, has none. */
constant aspect_of(const Wits__Thing *thing, const char *aspect);
bool number_of(constant value, double *out);
/* `cast` has a player for each role. */
bool feature_fits(const pattern *self, const feature *which, const player *cast);
/* Whether the skill has it among its conditions. */
bool feature_is_stated(const pattern *self, const feature *which);
/* Fills in `when` and `then`, and for each failure's cast the conditions that it does not meet. */
void pattern_describe(const pattern *self, player *const *failures, size_t count, Wits__Skill *out);
