/* The line that tells a program of one agent's turn. docs/languages.md has its fields. */
#pragma once

#include "common/wire/wire.h"

/* What one agent is told, and has been told. */
typedef struct {
    const Wits__Welcome *welcome;
    const Wits__Seat *seat;
    const Wits__Profile *profile;
    bool is_introduced;
    const char *parameters, *settings; /* Those that it was last sent. */
    buffer past;                       /* The items of a list, for its first line. */
} turn_writer;

/* Keeps a turn that an earlier process answered. */
void turn_writer_recall(turn_writer *self, uint64_t tick, const Wits__Percept *percept,
                        const Wits__Decision *decision);

/* Appends the line, with its newline. */
void turn_writer_write(turn_writer *self, uint64_t tick, const Wits__Percept *percept, buffer *out);
