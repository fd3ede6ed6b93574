/* The broker's core. It touches no socket, clock or file: events go in, and what must be sent or
 * recorded comes out. Nothing that it puts out depends on the order in which answers arrive,
 * except the incidents. */
#pragma once

#include "common/wire.h"
#include "wits/control.pb-c.h"

typedef struct broker broker;

typedef enum {
    BROKER_FRAME,        /* `frame` came from `address`. */
    BROKER_MANY_FRAMES,  /* A message of several frames did. */
    BROKER_DISCONNECTED, /* The connection to `address` is gone. */
    BROKER_DEATH,        /* The launcher saw a process end. */
    BROKER_TIME_PASSED,  /* `elapsed_ms` of waiting, which counts against deadlines. */
    BROKER_INTERRUPT,
    BROKER_FAULT, /* The shell cannot go on, for this `reason`. */
} broker_event_kind;

typedef struct {
    broker_event_kind kind;
    slice address, frame;
    const Wits__Death *death;
    uint32_t elapsed_ms;
    const char *reason;
} broker_event;

typedef enum {
    OUTPUT_SEND,     /* An encoded FromBroker. */
    OUTPUT_RECORD,   /* An encoded Record, for the journal. */
    OUTPUT_INCIDENT, /* The same, and the user should hear of it now. */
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

/* Borrows the plan for as long as the broker lives. The first output is the journal's opening. */
broker *broker_new(const Wits__Plan *plan, broker_outbox *out);
void broker_destroy(broker *self);

void broker_handle(broker *self, const broker_event *event, broker_outbox *out);

bool broker_has_admitted(const broker *self, slice address);
Wits__Pulse broker_pulse(const broker *self);

/* NULL while the run goes on. */
const Wits__Closing *broker_closing(const broker *self);
