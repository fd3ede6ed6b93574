/* One agent's decisions, with an index of their notes, messages and actions. */
#pragma once

#include "common/wire.h"

typedef enum { LINE_NOTE, LINE_MESSAGE, LINE_ACTION } line_kind;

/* Something in a decision, still encoded. */
typedef struct {
    uint64_t tick;
    uint64_t id; /* Of a note or a message. */
    size_t offset;
    uint32_t size;
    uint8_t kind;
    uint8_t change;       /* Of a note: its change_case. */
    bool names_a_message; /* Of a note. */
} diary_line;

typedef VEC(diary_line) diary_lines;

typedef struct {
    buffer text;
    size_t pages, paged_bytes; /* How much of `text` came from compressed pages. */
    size_t indexed;
    diary_lines notes, messages, actions; /* In order of time. */
    bool is_jumbled;                      /* Its notes' ids do not rise. */
} diary;

/* An agent that is asked, or quoted. */
typedef struct {
    const char *name;
    const diary *book;
} witness;

void diary_destroy(diary *self);

/* Appends a decision to the text of a diary. */
void diary_write(buffer *text, uint64_t tick, slice decision);
/* Takes in what `text` has gained. */
void diary_index(diary *self);

/* NULL if there is none. Of notes that share an id, the first. */
const diary_line *diary_find_note(const diary *self, uint64_t id);
const diary_line *diary_find_message(const diary *self, uint64_t id);

/* How many of the lines are of this tick or earlier. */
size_t diary_count_until(const diary_lines *lines, uint64_t tick);

/* Some notes in a row. */
typedef struct {
    const diary_line *items;
    size_t count;
} note_range;

note_range diary_notes_at(const diary *self, uint64_t tick);

/* A line that cannot be decoded gives an empty one. */
NEVER_NULL Wits__Message *diary_message(const diary *self, const diary_line *line, arena *memory);
NEVER_NULL const Wits__Action *diary_action(const diary *self, const diary_line *line,
                                            arena *memory);
NEVER_NULL const Wits__Note *diary_note(const diary *self, const diary_line *line, arena *memory);
/* The action that an intent of this tick speaks of, or NULL. */
const Wits__Action *diary_action_for(const diary *self, uint64_t tick, const Wits__Intent *intent,
                                     arena *memory);
