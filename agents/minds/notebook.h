/* Where a mind writes down each change of belief, without knowing who reads it. */
#pragma once

#include "common/wire.h"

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

/* An id of 0 is no cause. */
static inline void notebook_add_cause(const notebook *self, Wits__Note *note, uint64_t cause) {
    if (cause)
        wire_append(self->memory, note, causes, cause);
}

static inline Wits__Score *notebook_score(const notebook *self, const char *type, double value) {
    Wits__Score *score = wire_new(self->memory, score);
    score->type = wire_text(type);
    score->value = value;
    return score;
}
