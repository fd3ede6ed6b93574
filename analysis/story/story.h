/* A run's journal as one sequence of entries: events, notes and incidents, in order of time. */
#pragma once

#include <jansson.h>

#include "analysis/story/census.h"
#include "analysis/story/notes.h"
#include "common/base/names.h"
#include "wits/journal.pb-c.h"
#include "wits/notes.pb-c.h"

/* An event does not say whether a thing was put in another or on it. The decision before it does.
 */
typedef enum { PUT_IN_OR_ON, PUT_IN, PUT_ON } placing;

/* Exactly one of the event, the note and the incident is set. It lives until the listener returns.
 */
typedef struct {
    uint64_t tick;
    const char *kind;
    const char *agent; /* Empty if nobody did it. */
    const Wits__Event *event;
    const Wits__Note *note;
    const Wits__Incident *incident;
    placing placed;
    /* Only as a story is told: */
    uint32_t number;   /* The agent's, or NONE. */
    const char *entry; /* Of a newborn, or NULL. */
} story_entry;

typedef struct story story;

story *story_open(const char *folder, error *err);
void story_close(story *self);

/* Without its agents. */
const Wits__Opening *story_opening(const story *self);
/* The scenario's own. */
const names *story_agents(const story *self);
/* With the newborn, as far as the story has been told. */
const census *story_census(const story *self);

/* Checks that the run had this agent, and gives its name as the run spelled it. To find a newborn,
 * it reads the journal apart from the telling. */
bool story_find_agent(story *self, const char *typed, const char **name, error *err);

typedef struct {
    void *context;
    void (*on_entry)(void *context, const story_entry *entry);
    /* These may be NULL. They come before and after the entries of their record. */
    void (*on_record)(void *context, const Wits__Record *record);
    void (*on_removal)(void *context, uint32_t agent);
} story_listener;

/* Reads to the end. A journal that just stops, as a running or killed one does, is told as far as
 * it goes, with a warning on stderr. A damaged one is an error, after all that came before it. */
bool story_tell(story *self, const story_listener *listener, error *err);

/* Tells one record, if there is one yet. story_tell goes on from there, and reports any damage. */
bool story_tell_more(story *self, const story_listener *listener);

/* For a reader that wants records as they are. NULL if there is none yet, or at damage. */
const Wits__Record *story_next_record(story *self);
void story_tell_record(story *self, const story_listener *listener, const Wits__Record *record);
/* Whether reading has met no damage. */
bool story_is_sound(const story *self, error *err);
void story_warn_if_unfinished(const story *self);

/* The latest tick that has been told. */
uint64_t story_last_tick(const story *self);

/* Whether `wits log` shows it without --all: everything but the notes on routine beliefs. */
bool entry_is_notable(const story_entry *entry);

/* With `tick`, `kind` and `agent`. The caller owns the result. */
json_t *entry_to_json(const story_entry *entry);
/* The same without a message's content, which can be large, and which no query or measure reads. */
json_t *entry_outline_to_json(const story_entry *entry);

/* In plain words, without the tick or the agent. */
const char *entry_in_words(arena *memory, const story_entry *entry);

/* Any message, with its fields' names for keys, enums in words and bytes in hexadecimal. */
json_t *message_to_json(const ProtobufCMessage *message);

void add_reading_json(json_t *object, const Wits__Reading *reported);

/* A Literal or a Rule in canonical text. NULL for any other message, or for one that is malformed.
 */
const char *logic_in_words(arena *memory, const ProtobufCMessage *message);

/* Each with a comma before it, as in ", health: ill". */
void add_attributes(buffer *out, Wits__Attribute *const *list, size_t count);
void add_skill(buffer *out, const Wits__Skill *skill);
void add_place(buffer *out, const Wits__Place *place);
void add_sighting(buffer *out, const Wits__Sighting *told);

/* What a message says. */
void add_message_content(buffer *out, arena *memory, const Wits__Message *message);

/* What a message of a lesson says. */
void add_lesson_content(buffer *out, arena *memory, const Wits__Message *message);

#define DORMANT_WORDS "dormant, as this scenario has no place named "
/* Why an inherited rule is dormant. Nothing if it is not. */
void add_dormancy(buffer *out, const Wits__LearnedRule *learned);
