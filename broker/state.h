/* What the files of the broker's core share. */
#pragma once

#include "broker/broker.h"
#include "broker/directory.h"
#include "broker/mail.h"
#include "common/digest.h"
#include "common/packed.h"

typedef enum {
    PHASE_ADMITTING, /* Until every seat is taken and the world's first batch is whole. */
    PHASE_BATCH,     /* The world owes the batch for `tick`. */
    PHASE_ANSWERS,   /* Agents owe their decisions for `tick`. */
    PHASE_STATE,     /* The world owes its last state. */
    PHASE_OVER,
} phase;

typedef struct {
    const Wits__Cohort *cohort;
    uint32_t ticket;
    uint32_t peer; /* NONE until it is claimed. */
    enum { SEAT_ASLEEP, SEAT_OWING, SEAT_ANSWERED } turn;
    bool finished, lost;
    uint64_t messages_sent;
    uint64_t last_frame; /* The last frame that named it, to find a name given twice in one. */
    slice percept;
    Wits__Decision *decision; /* NULL for an empty one. */
} seat;

typedef struct {
    id_list seats; /* Empty for the world. */
    bool gone;
    uint64_t refusals;
    packed_writer turn;
} peer;

struct broker {
    const Wits__Plan *plan;
    broker_outbox *out; /* During broker_handle. */
    phase phase;
    uint64_t tick;
    uint32_t waited_ms; /* In this phase. */

    VEC(seat) seats;
    directory who;
    post_office post;
    names addresses; /* Numbered like `peers`. */
    VEC(peer) peers;
    names tokens; /* Numbered like the plan's tickets. */
    uint32_t world;
    size_t unclaimed;
    uint64_t stranger_refusals;

    arena frame_memory, tick_memory;
    uint64_t frames;
    bool batch_is_whole, world_is_busy;
    id_list awake; /* Rising, once the batch is whole. */
    size_t owing, working;
    id_list newly_lost; /* The world has yet to hear of these. */
    packed_writer moves, accepted;

    digest chain;
    buffer values; /* This tick's part of the digest. */
    arena memory;
    Wits__Closing closing;
};

/* Who sent the frame at hand. `peer` is NONE for a stranger. */
typedef struct {
    slice address;
    uint32_t peer;
} sender;

/* output.c */
slice peer_address(const broker *self, uint32_t index);
const char *peer_name(broker *self, uint32_t index);
void send_frame(broker *self, slice address, const Wits__FromBroker *frame);
void send_end(broker *self, uint32_t to, const char *reason);
void record(broker *self, const Wits__Record *entry);
void record_loss(broker *self, const char *who, const char *how);
PRINTF_LIKE(4)
void refuse(broker *self, sender from, Wits__RefusalCause cause, const char *format, ...);
void close_run(broker *self, Wits__Ending ending, const char *reason);

/* admission.c */
void admit(broker *self, sender from, const Wits__Hello *hello);

/* barrier.c */
void take_batch(broker *self, sender from, const Wits__Batch *batch);
void take_answer(broker *self, sender from, const Wits__Answer *answer);
void take_state(broker *self, sender from, const Wits__State *state);
/* Moves on to the next phase, for as long as nobody owes anything. */
void advance(broker *self);
void set_presence(broker *self, uint32_t agent, bool present);

/* round.c */
void close_round(broker *self);

/* losses.c */
void handle_death(broker *self, const Wits__Death *death);
void handle_disconnection(broker *self, uint32_t index);
void enforce_deadlines(broker *self);

#define REFUSAL(cause) WITS__REFUSAL_CAUSE__REFUSAL_CAUSE_##cause
#define RECORD(KIND, member, content) \
    WIRE_ENVELOPE(Record, record, WITS__RECORD__KIND_##KIND, member, content)
