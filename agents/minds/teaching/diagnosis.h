/* Why a goal has no proof: for each rule that fits, the first condition that has no solution. */
#pragma once

#include "common/base/buffer.h"
#include "common/logic/model.h"
#include "wits/lesson.pb-c.h"

typedef struct {
    Wits__Obstacle obstacle;
    literal goal;     /* With TERM_ANY for what is open. */
    const char *text; /* As in "missing color(b,green)". */
} failed_goal;

/* Sorted by text, without repeats. All zeroes is an empty one. */
typedef struct {
    VEC(failed_goal) failed;
    names texts;
    arena memory;
} diagnosis;

/* A predicate without rules can be perceived if it is `type`, has facts, is declared operational,
 * or is in `also_perceivable`. Fails only if the work is past a limit. */
bool diagnose(model *truth, const literal *goal, const id_list *also_perceivable, diagnosis *out,
              error *err);

void diagnosis_add(diagnosis *self, const symbols *words, Wits__Obstacle obstacle,
                   const literal *goal);
void diagnosis_free(diagnosis *self);
