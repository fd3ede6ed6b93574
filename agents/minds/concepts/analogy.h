/* A yes-or-no question about an unknown thing, answered by the most similar trial on each side.
 * Similarity attends to what has told the two sides apart so far. */
#pragma once

#include "agents/minds/concepts/trials.h"

typedef enum { SIDE_NO, SIDE_YES, SIDE_NEITHER } side;

typedef struct {
    const trial_list *trials;
    side sides[MAX_TRIALS]; /* By trial. */
    size_t counts[2];       /* By side. */
    double *weights;        /* By sensation. */
} analogy;

/* Set `trials` and `sides` first. */
void analogy_prepare(analogy *self, const vocabulary *words);

typedef struct {
    uint32_t trial; /* NONE if that side has none. */
    double likeness;
} precedent;

/* Fills in the nearest on each side. */
void analogy_compare(const analogy *self, const id_list *appearance, precedent nearest[2]);

void analogy_free(analogy *self);
