/* The words by which something in a decision log can be asked about. */
#pragma once

#include "analysis/why/decision_log.h"

/* Of two things that fit a question equally well, the higher is meant. */
typedef enum { TOPIC_ROUTINE, TOPIC_BELIEF, TOPIC_NEWS, TOPIC_ACT } topic_rank;

/* No text is NULL. */
typedef struct {
    topic_rank rank;
    const char *verbs;   /* Any of these words says what the agent does. */
    const char *subject; /* The name of what it does that to. */
    const char *type;    /* The subject's, if the line says. */
    const char *details[2];
} topic;

topic topic_of(const decision_log *book, const decision_log_line *line, arena *memory);
