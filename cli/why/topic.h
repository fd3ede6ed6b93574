/* The words by which something in a diary can be asked about. */
#pragma once

#include "cli/why/diary.h"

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

topic topic_of(const diary *book, const diary_line *line, arena *memory);
