/* A run's journal, one whole tick at a time, however that tick was cut into records. */
#pragma once

#include "analysis/story/census.h"
#include "broker/journal/journal.h"

typedef VEC(const ProtobufCMessage *) message_list;

/* An encoded percept or decision for each of some agents. */
typedef struct {
    id_list agents;
    VEC(slice) by_agent; /* `bytes` is NULL for an agent that has none. */
} agent_pieces;

typedef struct {
    uint64_t tick;
    message_list events, post, last_state;
    agent_pieces percepts, decisions;
    buffer changes, percept_hashes;
    bool lacks_percepts;
    bool is_whole;   /* Every chunk of its batch is here. */
    bool is_decided; /* So is its round. Only a run's last tick has none. */
    arena memory;
} moment;

typedef struct {
    const char *folder;
    const Wits__Opening *opening;
    census agents;
    moment now;
    /* As far as it has been read: */
    uint64_t ticks;
    buffer digest;
    bool has_finished;

    journal_reader *journal;
    arena memory;
} moment_reader;

/* Close it even if this fails. */
bool moment_reader_open(moment_reader *self, const char *folder, error *err);
void moment_reader_close(moment_reader *self);

/* Moves `now` on. Past the journal's end it is not whole. Fails only if the journal is damaged. */
bool moment_reader_next(moment_reader *self, error *err);

/* Without bytes if the agent, which may be NONE, has no piece. */
slice agent_piece(const agent_pieces *self, uint32_t agent);
