/* The course of a run: all of the broker's state that follows from the world's batches and the
 * agents' decisions alone. It knows nothing of connections or time, so the journal can rebuild it.
 */
#pragma once

#include "broker/core/alarms.h"
#include "common/wire/digest.h"
#include "common/wire/packed.h"

#define RECORD(KIND, member, content) \
    WIRE_ENVELOPE(Record, record, WITS__RECORD__KIND_##KIND, member, content)

/* Of an agent that `thinks`. Its turn begins a thought, which lands in a later round. */
typedef struct {
    bool is_under_way, is_answered;
    bool is_stirred; /* Something has woken it since the thought began. */
    bool is_listed;
    uint64_t began_at;
    uint64_t stale_before; /* The tick after that on which it last began an action. */
    buffer turn, decision;
    buffer backlog; /* An encoded Percept, with only `meanwhile`. */
} thought;

typedef struct {
    bool finished, lost, is_awake, is_removed;
    Wits__Outcome *last_outcome; /* On the tick of its removal. */
    uint32_t cohort;
    uint64_t born_at; /* With its number, this tells it from any other agent of the run. */
    uint64_t messages_sent;
    slice percept;            /* The world's part. */
    Wits__Decision *decision; /* NULL for an empty one. */
    thought *thinking;        /* NULL unless it `thinks`. */
} participant;

typedef struct {
    const Wits__Plan *plan;
    uint64_t tick, agent_steps, births, calls;
    VEC(participant) agents;
    uint32_t first_born; /* The numbers before it are the scenario's own. */
    names entries;       /* Numbered like the plan's cohorts. */
    directory who;
    post_office post;
    alarm_clock alarms;
    bool has_thinkers; /* Some entry `thinks`. */
    id_list thinkers;  /* Those whose thoughts are under way, or who are stirred. */
    size_t working;
    digest chain;
    bool has_omissions; /* Some of its batches are journalled without their percepts. */

    /* For the tick under way: */
    arena tick_memory;
    bool batch_is_whole, world_is_busy, world_has_ended, turns_are_open;
    id_list born, removed;
    const char *breeder; /* The law behind the latest birth, or NULL. */
    id_list awake;       /* Rising. */
    id_list begun, due;  /* Thoughts. Their agents are not among the awake until they land. */
    id_list leaving;
    buffer values;              /* Its part of the digest. */
    Wits__EngineReport *report; /* Or NULL. It lasts until the next is taken. */
    arena report_memory;

    /* What the last round came to: */
    packed_writer moved, accepted;
    id_list left, landed;
    VEC(uint64_t) landed_from;
    Wits__Packed moved_view, accepted_view;
    Wits__Moves moves;
    Wits__Round round;
} course;

/* Borrows the plan. The course must not move. */
void course_init(course *self, const Wits__Plan *plan);
/* It is absent until a batch says that it has joined. */
void course_add_agent(course *self, uint32_t agent, uint32_t cohort, const char *name);
void course_remove_agent(course *self, uint32_t agent);
/* Without its profile, and without a heritage. */
Wits__Seat *course_describe_seat(const course *self, arena *memory, uint32_t agent);
/* With what every agent is told, and as yet no seat. */
Wits__Welcome welcome_for(const Wits__Plan *plan);
void course_free(course *self);

static inline const char *course_name_of(const course *self, uint32_t agent) {
    return roster_name(&self->who.agents, agent);
}

/* What the chunks of a batch that are not yet taken have said. It starts as all zeroes. */
typedef struct {
    uint32_t least_agent; /* Whose percept may come next. */
    uint32_t new_numbers;
    names born; /* Their names, and their numbers. */
} batch_check;

/* Adds the chunk to the check, if it is sound. */
bool course_finds_sound(const course *self, const Wits__Batch *chunk, batch_check *so_far);
void course_take_batch(course *self, const Wits__Batch *chunk);

/* Whether nobody has anything left to do. */
bool course_is_spent(const course *self);
/* How the run ends with the present batch, or UNSPECIFIED if it goes on. */
Wits__Ending course_ending(const course *self);

/* Delivers the mail, rings the alarms and settles who is awake, unless that was done. The events
 * last for the tick.
 */
Wits__Post course_open_turns(course *self);
void course_write_percept(const course *self, uint32_t agent, buffer *out);

/* Leaves the notes encoded, since nothing here reads them. It lasts for the tick. */
Wits__Decision *course_decode(course *self, slice decision);

/* The same for bytes from an agent. NULL if they are empty, too many, or break the protocol. */
Wits__Decision *course_read_decision(course *self, uint32_t agent, slice bytes, error *err);

/* Gives a decision's messages the sender and the ids that they will have. */
void course_stamp(const course *self, uint32_t agent, Wits__Decision *decision);

/* Takes effect when the round closes, so the moment within the tick does not matter. */
void course_lose(course *self, uint32_t agent);

/* For the round under way, which hands it on to the world and the journal. */
void course_take_report(course *self, const Wits__EngineReport *report);

/* Takes the decisions in order of agent, fills in `moves` and `round`, and begins the next tick. */
void course_close_round(course *self);

/* thoughts.c */
static inline bool profile_thinks(const Wits__Profile *profile) {
    return profile && (profile->thinks > 0 || profile->thinks_freely);
}
/* NULL unless one is under way. */
static inline thought *course_thought_of(const course *self, uint32_t agent) {
    thought *own = self->has_thinkers && agent < self->agents.count
                       ? self->agents.items[agent].thinking
                       : NULL;
    return own && own->is_under_way ? own : NULL;
}
/* NULL is the empty decision. */
void thought_answer(thought *self, const Wits__Decision *decision);
/* Before the round closes: lands those that are due, and the free ones that are answered. */
void course_land_thoughts(course *self);
/* From a record. */
bool course_repeat_thoughts(course *self, const Wits__Answer *answer, error *err);
/* For the course's own files: */
void thoughts_take_turns(course *self);
bool thoughts_hold_news(const course *self);
bool thoughts_land_as_recorded(course *self, const Wits__Round *round);
void thoughts_drop(course *self, uint32_t agent);
void thoughts_save(const course *self, arena *memory, Wits__Checkpoint *saved);
void thoughts_restore(course *self, const Wits__Checkpoint *saved);
/* What the world and the post have for it on this tick. */
void course_write_news(const course *self, uint32_t agent, buffer *out);

/* course_records.c: the same steps from records, which may be anything that has a right checksum.
 */
bool course_repeat_batch(course *self, const Wits__Batch *chunk, error *err);
bool course_repeat_decisions(course *self, uint64_t tick, const Wits__Packed *decisions,
                             error *err);
/* Fails unless the digest comes out as recorded. */
bool course_repeat_round(course *self, const Wits__Round *round, error *err);

Wits__Opening *course_opening(const course *self, arena *memory);
/* With the counts and the digest so far, which it borrows. */
void course_fill_closing(const course *self, Wits__Closing *closing);

/* Between a round and the next batch. */
Wits__Checkpoint *course_save(const course *self, arena *memory);
/* Into a course that is new. */
bool course_restore(course *self, const Wits__Checkpoint *saved, error *err);
