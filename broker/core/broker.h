/* The broker's core. It touches no socket, clock or file: events go in, and what must be sent or
 * recorded comes out. Nothing that it records depends on the order in which answers arrive, except
 * incidents and replies. */
#pragma once

#include "common/wire/wire.h"
#include "wits/control.pb-c.h"

typedef struct broker broker;

typedef enum {
    BROKER_FRAME,        /* `frame` came from `address`. Of an oversized one, the size is enough. */
    BROKER_MANY_FRAMES,  /* A message of several frames did. */
    BROKER_DISCONNECTED, /* The connection to `address` is gone. */
    BROKER_LAUNCHED,     /* A process that was ordered has been started. */
    BROKER_DEATH,        /* Whoever started a process saw it end. */
    BROKER_TIME_PASSED,  /* `elapsed_ms` of waiting, which counts against deadlines. */
    BROKER_INTERRUPT,
    BROKER_FAULT,        /* The shell cannot go on, for this `reason`. */
    BROKER_TURNED_AWAY,  /* The shell refused a stranger, for this `reason`. */
    BROKER_SNAPSHOT_DUE, /* When this tick ends. */
    BROKER_NUDGE,        /* See broker_has_work. */
} broker_event_kind;

typedef struct {
    broker_event_kind kind;
    slice address, frame;
    const Wits__Life *launched;
    const Wits__Death *death;
    uint32_t elapsed_ms;
    uint32_t runnable, cores; /* Meanwhile, on the most crowded host. */
    const char *reason;
    const Wits__Pass *pass; /* The sender's, if it came with a key. */
} broker_event;

typedef enum {
    OUTPUT_SEND,    /* An encoded FromBroker. */
    OUTPUT_START,   /* An encoded Start. */
    OUTPUT_SETTLED, /* An encoded Life, which has arrived or is no longer waited for. */
    /* Encoded Records for the journal, which may be cut only after an event or a round: */
    OUTPUT_RECORD,
    OUTPUT_ROUND,
    OUTPUT_INCIDENT, /* The user should hear of it now. */
    OUTPUT_REPLY,    /* It must reach the disk now. */
    OUTPUT_ENDING,   /* It begins the part that a resumed run takes off again. */
    /* Encoded Records for a snapshot, which is void if the next begins before it is sealed: */
    OUTPUT_CHECKPOINT,
    OUTPUT_SNAPSHOT,
    OUTPUT_SEAL, /* Without its offsets. */
} output_kind;

typedef struct {
    output_kind kind;
    slice address; /* Lives as long as the broker, or as the event that it came in. */
    size_t offset, size;
} broker_output;

/* All zeroes is an empty outbox. */
typedef struct {
    VEC(broker_output) outputs;
    buffer bytes;
} broker_outbox;

/* How the core reads back what it put out during earlier events. */
typedef struct {
    void *context;
    /* The last snapshot's seal, or NULL if there is none. */
    const Wits__Seal *(*seal)(void *context);
    bool (*open_snapshot)(void *context, error *err);
    /* At a seal's `journal_start`, or at the beginning for 0. */
    bool (*open_journal)(void *context, uint64_t offset, error *err);
    /* The next record of what was opened last, which lives until the next call. NULL on failure,
     * and at the end, which leaves `err` empty. */
    const Wits__Record *(*read)(void *context, error *err);
    /* For the token of a process that a birth needs. The core has no chance of its own. */
    bool (*draw_secret)(void *context, uint8_t *bytes, size_t size);
} broker_store;

/* Borrows the plan for as long as the broker lives. Its first outputs are the journal's opening and
 * the processes to start. If the plan resumes a run, it first has work to do. */
broker *broker_new(const Wits__Plan *plan, broker_store store, broker_outbox *out);
void broker_destroy(broker *self);

void broker_handle(broker *self, const broker_event *event, broker_outbox *out);

/* Long work is done a little at each event, so that the shell stays responsive. */
bool broker_has_work(const broker *self);

bool broker_has_admitted(const broker *self, slice address);
Wits__Pulse broker_pulse(const broker *self);

/* Of agents, that it has had a use for. */
uint32_t broker_process_count(const broker *self);
/* NULL while the run goes on. */
const Wits__Closing *broker_closing(const broker *self);
