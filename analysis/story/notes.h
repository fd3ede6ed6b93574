/* The one table of the kinds of note: how each is worded, logged, asked about and passed on. A
 * row's texts name fields. These are fields of the note's content, as in "name" or "place.name";
 * "." is a content that is a text, and "origin" is the note's own. */
#pragma once

#include <jansson.h>

#include "common/base/arena.h"
#include "common/base/buffer.h"
#include "wits/notes.pb-c.h"

/* Of two things that fit a question equally well, the higher is meant. */
typedef enum { TOPIC_ROUTINE, TOPIC_BELIEF, TOPIC_NEWS, TOPIC_ACT } topic_rank;

/* The words by which `wits why` finds something. No text is NULL. */
typedef struct {
    topic_rank rank;
    const char *verbs;   /* Any of these words says what the agent does. */
    const char *subject; /* The name of what it does that to. */
    const char *type;    /* The subject's, if the line says. */
    const char *details[2];
} topic;

typedef enum {
    ABOUT_NOTHING,
    ABOUT_A_RULE,
    ABOUT_AN_AFFORDANCE,
    ABOUT_A_PLACE,
    ABOUT_A_THING
} matter;

typedef void note_writer(buffer *out, const Wits__Note *note);

typedef struct {
    /* In the log: either a sentence, in which {FIELD} stands for that field, or a function. */
    const char *sentence;
    note_writer *write;
    note_writer *write_reason; /* For `wits why`, where the log's words would be too terse. */

    topic fields; /* Its subject, type and details are names of fields here, or NULL. */
    void (*refine_topic)(topic *about, const Wits__Note *note, arena *memory);
    matter about; /* What agents can pass on to each other, by its subject. */

    /* For a kind that `wits log` shows without --all. */
    const char *log_kind;
    const char *(*choose_log_kind)(const Wits__Note *note);
    void (*add_json)(json_t *object, const Wits__Note *note);
} note_kind;

NEVER_NULL const note_kind *note_kind_of(const Wits__Note *note);

/* Empty if the note has no such text, or `field` is NULL. */
NEVER_NULL const char *note_field(const Wits__Note *note, const char *field);

void note_add_words(buffer *out, const Wits__Note *note);
topic note_topic(const Wits__Note *note, arena *memory);
