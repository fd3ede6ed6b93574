/* What a question in a few words means, among all that an agent noted, said and did. */
#pragma once

#include "analysis/why/links.h"

/* All zeroes is one that found nothing. */
typedef struct {
    const decision_log_line *best; /* NULL if nothing by that tick meets every word. */
    unsigned score;
    line_list others;
    char *spelling; /* If nothing does: a name or verb that a word resembles, or NULL. */
} reading;

bool question_read(witness asked, const char *words, uint64_t tick, reading *out, error *err);
void reading_free(reading *self);
