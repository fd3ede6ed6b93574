/* The sensations that an agent has met or been told of, by number. All zeroes is an empty one. */
#pragma once

#include "common/base/names.h"
#include "wits/senses.pb-c.h"

typedef struct {
    Wits__Sensation *wire;
    uint32_t stream;
    uint32_t in_experience; /* NONE until it has been felt. */
    bool is_active;
    bool is_bodily; /* It has come without a stimulus. */
    bool is_avoided, is_sought;
} word;

typedef struct {
    names streams, tokens, pairs;
    VEC(word) words; /* Numbered like `pairs`. */
    arena memory;
} vocabulary;

/* NONE if it is new and there is no room. Hearsay gets less room, so it cannot crowd out senses. */
uint32_t vocabulary_add(vocabulary *self, const Wits__Sensation *named, bool is_hearsay);

/* Replaces `out` with their numbers, sorted and without repeats. */
void vocabulary_read(vocabulary *self, Wits__Sensation *const *list, size_t count, bool is_hearsay,
                     id_list *out);

/* Sorted by name. */
Wits__Sensation **vocabulary_write(const vocabulary *self, arena *memory, const id_list *ids,
                                   size_t *count);

void vocabulary_free(vocabulary *self);
