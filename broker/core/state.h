/* What the files of the broker's core share. */
#pragma once

#include "broker/core/batch_values.h"
#include "broker/core/broker.h"
#include "broker/core/course.h"
#include "common/wire/omission.h"

typedef enum {
    PHASE_RESUMING, /* It reads its own journal, and nobody has been started. */
    PHASE_BATCH,    /* The world owes the batch for the present tick. */
    PHASE_ANSWERS,  /* Agents owe their decisions. */
    PHASE_STATE,    /* The world owes its last state. */
    PHASE_OVER,
} phase;

typedef enum { SEAT_ASLEEP, SEAT_OWING, SEAT_ANSWERED } turn_state;

typedef struct {
    const Wits__Cohort *cohort;
    uint32_t ticket;
    uint32_t peer; /* NONE while it is vacant. */
    turn_state turn, past_turn;
    bool lost, is_removed;
    uint64_t born_at;
    uint64_t asked_until; /* One more than the tick of the last thought that its peer was given. */
    uint64_t last_frame;  /* The last frame that named it, to find a name given twice in one. */
    slice heritage;       /* Empty if it has none. */
} seat;

typedef enum {
    PEER_LIVE,
    PEER_BEHIND,    /* It waits for a recap. */
    PEER_RECAPPING, /* It is being fed its past. */
    PEER_REPLACED,
    PEER_DISMISSED,
} peer_state;

typedef struct {
    id_list seats; /* In rising order. */
    uint32_t ticket;
    peer_state state;
    uint32_t address;
    const Wits__Pass *pass;
    bool answers_early;
    bool takes_births;
    bool is_concurrent;
    id_list cohorts;      /* Whose profiles it has been sent. */
    Wits__Cast *changes;  /* That are still to be sent, or NULL. */
    bool holds_lone_turn; /* Of an agent that cannot repeat itself, and has yet to answer. */
    double answered_at_ms;
    bool offers_snapshots, owes_snapshot;
    id_list saving; /* Its seats when that was asked for. */
    uint64_t snapshot_bytes;
    bool is_restored; /* For a recap: from the snapshot, and not from the beginning. */
    bool has_answered, has_had_thoughts, was_restored_wrongly;
    uint64_t refusals, refusals_since_turn;
    packed_writer turn;
} peer;

/* A ticket's process, or the world's. Tickets after the world's are made for the newborn. */
typedef struct {
    Wits__Program *program; /* NULL if nobody starts it, except by hand. */
    id_list seats;          /* Of those that have not been removed, in rising order. */
    uint32_t peer;          /* The latest, or NONE. */
    bool is_nursery;        /* It may be given newborn, and so stays though it is empty. */
    bool is_over;
    uint32_t life;    /* How often it has been restarted, */
    uint32_t strikes; /* and how often at `struck_at`. */
    uint64_t struck_at;
    bool is_queued; /* Its host has had no room to start it yet. */
    /* It is fed its whole past: its snapshot may be at fault, or others need its early percepts. */
    bool skips_snapshot;
    uint32_t failed_saves; /* In a row. */
} process;

/* Messages that count only once the last has come. */
typedef struct {
    VEC(ProtobufCMessage *) kept;
    size_t bytes;
    batch_check check;
    arena memory;
} chunk_list;

struct broker {
    const Wits__Plan *plan;
    broker_store store;
    broker_outbox *out; /* During broker_handle. */
    phase phase;
    course now;
    bool has_started;
    double clock_ms;    /* The waiting so far that counts against deadlines. */
    double asked_at_ms; /* When anything was last asked for. */

    VEC(seat) seats;
    names addresses;
    id_list peer_by_address; /* The latest. */
    VEC(peer) peers;
    id_list unsent;             /* Peers whose `turn` may hold something. */
    names tokens;               /* By ticket. */
    VEC(process) processes;     /* Likewise. */
    id_list *nurseries;         /* By cohort: tickets. */
    uint32_t newborn_processes; /* That are not over. */
    uint64_t cast_tick; /* The first whose births and removals the seats have not followed. */
    uint32_t world;     /* A peer, or NONE. */
    size_t vacant, behind, owing;
    uint64_t stranger_refusals;

    arena frame_memory;
    uint64_t frames;
    chunk_list chunks;

    struct recap *recap; /* NULL unless one is under way. */
    batch_values retold; /* By a world that is not live, for `retold_tick`. */
    packed_writer retold_percepts;
    uint64_t retold_tick;
    bool lacks_percepts; /* The present batch was read from the journal without them. */

    bool snapshot_is_due, snapshot_is_void;
    uint64_t snapshot_tick;
    uint32_t snapshot_numbers; /* How many agents' numbers there were. The world has the next. */
    size_t snapshots_owed;
    id_list saved;

    names diverged;
    arena memory;
    Wits__Closing closing;
};

/* Who sent the frame at hand. `peer` is NONE for a stranger. */
typedef struct {
    slice address;
    uint32_t peer;
    const Wits__Pass *pass;
} sender;

static inline uint32_t world_ticket(const broker *self) {
    return (uint32_t)self->plan->n_tickets;
}

/* The present waits meanwhile. */
static inline bool is_recovering(const broker *self) {
    return self->vacant > 0 || self->behind > 0 || self->recap;
}
static inline void renew_deadlines(broker *self) {
    self->asked_at_ms = self->clock_ms;
}
static inline bool is_in_state(const broker *self, uint32_t index, peer_state state) {
    return index != NONE && self->peers.items[index].state == state;
}

static inline process *process_of(const broker *self, uint32_t index) {
    return &self->processes.items[self->peers.items[index].ticket];
}

/* output.c */
slice peer_address(const broker *self, uint32_t index);
const char *seats_name(broker *self, const id_list *seats);
const char *peer_name(broker *self, uint32_t index);
void put_out(broker *self, output_kind kind, const ProtobufCMessage *message);
void send_frame(broker *self, slice address, const Wits__FromBroker *frame);
void send_end(broker *self, uint32_t to, const char *reason);
void broker_record(broker *self, const Wits__Record *entry);
/* `kind` is one of those that hold text. */
PRINTF_LIKE(4)
void broker_record_incident(broker *self, Wits__Incident__KindCase kind, const char *who,
                            const char *format, ...);
void broker_count_divergence(broker *self, const char *name);
void broker_count_incident(broker *self, const Wits__Incident *incident);
/* An empty address gets no answer. */
PRINTF_LIKE(4)
void broker_refuse(broker *self, sender from, Wits__RefusalCause cause, const char *format, ...);
void broker_close_run(broker *self, Wits__Ending ending, const char *reason);

/* admission.c */
/* Whether nobody will start this ticket's process, or the world's, except by hand. */
bool ticket_is_open(const broker *self, uint32_t ticket);
void broker_order_start(broker *self, uint32_t ticket);
void broker_take_launch(broker *self, const Wits__Life *launched);
/* Tells whoever started the process that it has arrived, or that the run goes on without it. */
void broker_report_settled(broker *self, uint32_t ticket, bool is_abandoned);
void broker_admit(broker *self, sender from, const Wits__Hello *hello);

/* As this peer is to be told of it. A profile that it has not had yet is appended. */
Wits__Seat *broker_offer_seat(broker *self, uint32_t index, uint32_t agent,
                              Wits__Profile ***profiles, size_t *count);

/* cast.c */
void cast_init(broker *self);
/* Seats everyone who is alive now, and asks for their processes. */
void cast_seat_all(broker *self);
/* The same for the present batch's births and removals, once. */
void cast_follow_batch(broker *self);
/* Nothing more is expected of it. */
void cast_end_process(broker *self, uint32_t ticket);

/* barrier.c */
/* Leaves its events encoded, since they only go to the journal. */
Wits__Batch *barrier_decode_batch(arena *memory, slice bytes);
void barrier_take_batch(broker *self, sender from, const Wits__Batch *batch);
void barrier_take_state(broker *self, sender from, const Wits__State *state);
void barrier_drop_chunks(broker *self);
bool barrier_check_tick(broker *self, sender from, const char *what, uint64_t tick,
                        uint64_t expected);
/* Adds to the turn of the agent's peer. Send what is left once all have been added. */
void barrier_add_to_turn(broker *self, const course *of, uint32_t agent);
void barrier_send_turns(broker *self, uint64_t tick);
/* In a turn of its own, with the tick on which it began. */
void barrier_send_thought(broker *self, const course *of, uint32_t agent);
/* The round then waits for it, unless it is answered. */
void barrier_await_thought(broker *self, uint32_t agent);
/* Asks a peer that has reached the present for what it owes there. */
void barrier_go_live(broker *self, uint32_t index);
void barrier_offer_turns(broker *self, uint32_t index);
/* Moves on to the next phase, for as long as nobody owes anything. */
void barrier_advance(broker *self);

/* answers.c */
void broker_take_answer(broker *self, sender from, const Wits__Answer *answer);

/* losses.c */
void broker_handle_death(broker *self, const Wits__Death *death);
void broker_handle_disconnection(broker *self, uint32_t index);
/* Whether a peer whose restored state proves wrong can be started again without it. */
bool broker_can_start_afresh(const broker *self, uint32_t index);
/* Restarts a sound process, or has its owner do so, because a recap needs that. */
void broker_recall(broker *self, uint32_t index);
void broker_start_afresh(broker *self, uint32_t index);
void peer_check_flooding(broker *self, uint32_t index);
void broker_pass_time(broker *self, const broker_event *event);

/* snapshots.c */
/* Between a round and the next batch. */
void snapshot_begin_if_due(broker *self);
void snapshot_receive(broker *self, sender from, const Wits__Snapshot *snapshot);
/* For a peer that has gone. */
void snapshot_excuse(broker *self, uint32_t index);
/* For one that is no longer needed. */
void snapshot_forgive(broker *self, uint32_t index);
/* Whether the last snapshot holds all that this peer needs, and it can take it. */
bool snapshot_can_restore(const broker *self, uint32_t index);
/* Opens the last snapshot. `err` must be empty. */
const Wits__Checkpoint *snapshot_read_checkpoint(broker *self, error *err);
/* Reads on from there, and sends the peers that are to be restored their states. */
bool snapshot_hand_out(broker *self, const Wits__Seal *seal, uint64_t tick, error *err);

/* recap.c */
/* Begins a recap if one is due, and takes it as far as it can go for now. */
void recap_advance(broker *self);
bool recap_has_work(const broker *self);
bool recap_awaits_world(const broker *self);
course *recap_course(const broker *self);
void recap_expect_batch(broker *self, uint64_t tick);
void recap_take_batch(broker *self, sender from, const Wits__Batch *batch);
/* NULL is the empty decision. */
void recap_take_decision(broker *self, uint32_t agent, Wits__Decision *decision);
void recap_excuse(broker *self, uint32_t agent);
void recap_free(broker *self);

/* resume.c */
void broker_begin_resuming(broker *self);
/* Returns whether it has reached the journal's end. */
bool broker_resume_some(broker *self);

#define REFUSAL(cause) WITS__REFUSAL_CAUSE__REFUSAL_CAUSE_##cause
#define INCIDENT(kind) WITS__INCIDENT__KIND_##kind
#define ENDING(kind) WITS__ENDING__ENDING_##kind
/* How many records of the journal are read for one event. */
enum { RECORDS_PER_EVENT = 256 };
