/* Common sense about types: a knowledge base with a scenario's additions. Agents in one process
 * share one, so its numbers depend on who asked first: order by name, never by number. */
#pragma once

#include "agents/knowledge/base.h"
#include "common/logic/taxonomy.h"
#include "wits/seat.pb-c.h"

typedef struct commonsense commonsense;

/* A type's name, read either as a thing or as a place. */
typedef uint32_t kind;

/* What a kind stands for; synonyms and plurals have one meaning. Those below the base's count of
 * concepts are its concepts. */
typedef uint32_t meaning;

/* Borrows the base. */
commonsense *commonsense_new(const knowledge_base *base);
void commonsense_destroy(commonsense *self);

/* See knowledge_is_dated. */
bool commonsense_is_dated(const commonsense *self);

/* Call this before any question. On failure, `*faulty` is the index of the definition at fault. */
bool commonsense_define(commonsense *self, Wits__TypeDefinition *const *types, size_t count,
                        size_t *faulty, error *err);

/* Letter case does not matter, nor `_` for a space. A name that nobody knows is a kind of its own.
 */
kind commonsense_thing(commonsense *self, const char *name);
kind commonsense_place(commonsense *self, const char *name);

typedef struct {
    const char *name;
    meaning means;
    enum { KIND_KNOWN, KIND_DEFINED, KIND_BY_HEAD_WORD, KIND_UNKNOWN } origin;
    const char *word; /* The base's word that it was read as: its singular, or its head word. */
} kind_entry;

kind_entry commonsense_kind(const commonsense *self, kind which);
const char *commonsense_meaning_name(const commonsense *self, meaning which);

/* The kind's own meaning, then every class above it, nearest first. */
const id_list *commonsense_classes(commonsense *self, kind which);

/* Appends every class above the meanings in the list, nearest first. */
void commonsense_add_classes_above(const commonsense *self, id_list *classes);

/* Whether an unknown room could be this kind of place. */
bool commonsense_is_room(const commonsense *self, kind place);

/* Whether it is one of the types that most buildings or towns have. */
bool commonsense_is_common(const commonsense *self, kind place);

bool commonsense_is_a(commonsense *self, kind which, kind category);

/* The classes of things that a place suggests, by itself or as a kind of another place. */
const id_list *commonsense_contents(commonsense *self, kind place);

/* Appends, once each, the kinds of place that list the thing or a class above it. */
void commonsense_places_for(commonsense *self, kind thing, id_list *out);

/* Those of them that an unknown room could be taken for. */
const id_list *commonsense_rooms_for(commonsense *self, kind thing);

/* Room for one number that follows from common sense alone, about these things in such a place.
 * Many agents see the same rooms. It is NAN until set, and lasts until the next call. */
double *commonsense_memo(commonsense *self, kind place, const id_list *things);

/* The kinds of place that lie next to such a place. */
const id_list *commonsense_neighbours(commonsense *self, kind place);

/* The kind of thing, or of place, that has this meaning. */
kind commonsense_thing_meaning(commonsense *self, meaning which);
kind commonsense_place_meaning(commonsense *self, meaning which);

taxonomy commonsense_taxonomy(commonsense *self);
