/* One agent's decisions, with an index of their notes, messages and actions. */
#pragma once

#include "common/wire/wire.h"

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
} decision_log_line;

typedef VEC(decision_log_line) decision_log_lines;

typedef struct {
    buffer text;
    size_t pages, paged_bytes; /* How much of `text` came from compressed pages. */
    size_t indexed;
    decision_log_lines notes, messages, actions; /* In order of time. */
    bool is_jumbled;                             /* Its notes' ids do not rise. */
} decision_log;

/* An agent that is asked, or quoted. */
typedef struct {
    const char *name;
    const decision_log *book;
} witness;

void decision_log_destroy(decision_log *self);

/* Appends a decision to the text of a decision log. */
void decision_log_write(buffer *text, uint64_t tick, slice decision);
/* Takes in what `text` has gained. */
void decision_log_index(decision_log *self);

/* NULL if there is none. Of notes that share an id, the first. */
const decision_log_line *decision_log_find_note(const decision_log *self, uint64_t id);
const decision_log_line *decision_log_find_message(const decision_log *self, uint64_t id);

/* How many of the lines are of this tick or earlier. */
size_t decision_log_count_until(const decision_log_lines *lines, uint64_t tick);

/* Some notes in a row. */
typedef struct {
    const decision_log_line *items;
    size_t count;
} note_range;

note_range decision_log_notes_at(const decision_log *self, uint64_t tick);

/* The last of that tick, or NULL. */
const decision_log_line *decision_log_find_intent(const decision_log *self, uint64_t tick);

/* A line that cannot be decoded gives an empty one. */
NEVER_NULL Wits__Message *decision_log_message(const decision_log *self,
                                               const decision_log_line *line, arena *memory);
NEVER_NULL const Wits__Action *decision_log_action(const decision_log *self,
                                                   const decision_log_line *line, arena *memory);
NEVER_NULL const Wits__Note *decision_log_note(const decision_log *self,
                                               const decision_log_line *line, arena *memory);
/* The action that an intent of this tick speaks of, or NULL. */
const Wits__Action *decision_log_action_for(const decision_log *self, uint64_t tick,
                                            const Wits__Intent *intent, arena *memory);
