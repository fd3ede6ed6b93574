/* Proving an example from the agent's own memory, and knowing what to look at when it cannot yet.
 */
#pragma once

#include "agents/minds/teaching/diagnosis.h"
#include "agents/minds/teaching/generalise.h"
#include "agents/minds/teaching/recollection.h"

typedef struct {
    const atlas *memory;
    symbols *words;
    moment since;
    const theory *rules;
    const literal *goal;
    const literal *claims; /* What the instructor says is so. */
    size_t claim_count;
    const id_list *uninspectable;
} study_request;

typedef enum {
    STUDY_PROVED, /* `why` may still hold gaps: predicates that the rule leans on, with no rules. */
    STUDY_INSPECT, /* `thing` first. */
    STUDY_SURVEY,  /* The agent's place first. */
    STUDY_STUCK,   /* See `why`. */
    STUDY_UNSURE,  /* It turns on something that cannot be seen from here. See `why`. */
    STUDY_UNFIT,   /* The theory states what should be perceived. See `fault`. */
    STUDY_TOO_COSTLY,
} study_outcome;

typedef struct {
    study_outcome outcome;
    uint32_t thing;
    proof example;
    learned_rule lesson;
    diagnosis why;
    error fault;
    recollection recalled;
} study;

void study_example(study *self, const study_request *request);
void study_free(study *self);

/* The constants in the proof's positive steps, in order: the example's objects among them. */
void study_list_subjects(const study *self, id_list *out);
