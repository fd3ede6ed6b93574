/* Where a mind writes down each change of belief, without knowing who reads it. */
#pragma once

#include "common/wire/wire.h"

typedef struct {
    void *context;
    Wits__Note *(*add)(void *context); /* An empty note with its id. */
    arena *memory;                     /* For what a note points to. */
} notebook;

static inline Wits__Note *notebook_add(const notebook *self, Wits__Note__ChangeCase change,
                                       Wits__Source source) {
    Wits__Note *note = self->add(self->context);
    note->change_case = change;
    note->source = source;
    return note;
}

#define NOTE(self, CHANGE, SOURCE) \
    notebook_add(self, WITS__NOTE__CHANGE_##CHANGE, WITS__SOURCE__SOURCE_##SOURCE)

/* Borrows the message. */
static inline void notebook_credit(Wits__Note *note, const Wits__Message *message) {
    note->source = WITS__SOURCE__SOURCE_TOLD;
    note->origin = message->sender;
    note->message_id = message->id;
}

/* An id of 0 is no cause. */
static inline void notebook_add_cause(const notebook *self, Wits__Note *note, uint64_t cause) {
    if (cause)
        wire_append(self->memory, note, causes, cause);
}

/* Causes that are gathered, and perhaps noted, before the note that they lead to. */
typedef struct {
    uint64_t *ids;
    size_t count;
} cause_list;

static inline void notebook_gather(const notebook *self, cause_list *causes, uint64_t cause) {
    for (size_t i = 0; i < causes->count; i++)
        if (causes->ids[i] == cause)
            return;
    if (cause)
        arena_append(self->memory, causes->ids, causes->count, cause);
}

static inline void notebook_set_causes(Wits__Note *note, cause_list causes) {
    note->causes = causes.ids;
    note->n_causes = causes.count;
}

static inline Wits__Score *notebook_score(const notebook *self, const char *type, double value) {
    Wits__Score *score = wire_new(self->memory, score);
    score->type = wire_text(type);
    score->value = value;
    return score;
}
