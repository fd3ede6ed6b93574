/* What an agent has sensed, as a log of the changes. The paper's method also counts what changed
 * together, so that a step costs the number of its sensations plus the square of what changed. */
#pragma once

#include "common/storage/archive.h"

enum { MAX_SENSATIONS = 10000 };
/* Later steps are left out. */
#define MAX_PAPER_STEPS 4000000000U
/* When the tolerant method's log is this long, its older half is forgotten. */
enum { MAX_CHANGES_KEPT = 1 << 18 };

typedef enum { METHOD_PAPER, METHOD_TOLERANT } concept_method;

/* Counts for pairs of ids. A row is made when it is first needed. */
typedef VEC(uint32_t *) pair_counts;

uint32_t pair_count(const pair_counts *self, uint32_t first, uint32_t second);

typedef struct {
    uint32_t stream;
    const char *token;
    uint64_t starts, stops;
    uint64_t last_sensed; /* By `steps_added`; 0 if never. */
} sensation_record;

typedef struct {
    uint64_t changes, last_changed;
} stream_record;

/* At this step, a sensation started or stopped. They alternate, so which of the two is implied. */
typedef struct {
    uint32_t step, which;
} log_entry;

/* Set `method`, and zero the rest. */
typedef struct {
    concept_method method;
    names stream_names, token_names, pairs;
    VEC(stream_record) streams;
    VEC(sensation_record) sensations;              /* Numbered like `pairs` of stream and token. */
    pair_counts streams_changed, started, stopped; /* Together. */
    VEC(log_entry) log; /* With step 0, whose sensations all start there. */
    uint32_t steps;     /* That the log covers. */
    uint64_t steps_lived, changes_lived;
    uint64_t steps_added; /* Without rests. */
    id_list active, next_active, starting, stopping, changing;
} experience;

/* A sensation's number. Ask only for one that is being sensed. NONE past MAX_SENSATIONS. */
uint32_t experience_sensation(experience *self, const char *stream, const char *token);

/* Takes all the sensations of the next step. Their order and repeats mean nothing. Step 0 is only a
 * baseline: nothing counts as starting there. */
void experience_add_step(experience *self, const uint32_t *sensed, size_t count);

/* Repeats the last step. */
void experience_rest(experience *self, uint64_t steps);

/* Fills in the counts of the paper's method, for an experience that has only its log. */
void experience_count_log(experience *self);

void archive_experience(archive *file, experience *self);

void experience_free(experience *self);
