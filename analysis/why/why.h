/* Why an agent did or believes something, and why the world changed, from a run's journal. It reads
 * the journal once, and then answers any number of questions. docs/why.md describes the JSON, which
 * the caller owns. One thread at a time may use it. */
#pragma once

#include "analysis/story/story.h"

typedef struct why why;

/* As a tick: the end of what has been read. */
#define WHY_LATEST UINT64_MAX

/* Reads no more than the agents' names. */
why *why_open(const char *folder, error *err);
void why_close(why *self);

/* Takes in what the journal has gained. After damage, what came before can still be asked about. */
bool why_catch_up(why *self, error *err);
/* Instead of that, for a caller that reads the journal anyway: every record once, in order. */
void why_add_record(why *self, const Wits__Record *record);

story *why_story(const why *self);

/* These are NULL if the run has no such agent, the agent no such note or message, or the question
 * is too long.
 */

/* The answer for one note. */
json_t *why_note(why *self, const char *agent, uint64_t note, error *err);
/* The answer for one message that the agent sent. */
json_t *why_message(why *self, const char *agent, uint64_t message, error *err);

/* The answer for an entry of the log: for its note or message, for the change that an effect made,
 * or for the decision that began its action. For anything else, it has no `answer`. */
json_t *why_entry(why *self, const story_entry *entry, error *err);

/* The answer for what the words mean at that tick, or without words for the latest act. If they
 * mean nothing, it has no `answer`, and its `others` are suggestions. The subject may also be an
 * object or a place. */
json_t *why_ask(why *self, const char *subject, const char *words, uint64_t tick, error *err);
