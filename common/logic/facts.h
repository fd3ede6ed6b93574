/* Sets of ground facts. A column gets an index the second time that a match needs one. */
#pragma once

#include "common/logic/theory.h"

#define TERM_REMOVED (TERM_ANY - 1)

/* Rows chained by hash, newest first. */
typedef struct {
    id_list heads, next;
    bool was_wanted;
} row_index;

typedef struct {
    uint32_t arity, count;
    uint32_t removed; /* Rows that start with TERM_REMOVED. Scans pass over them. */
    id_list cells;    /* `arity` terms for each row. */
    row_index whole;  /* On all columns together. */
    row_index *columns;
} relation;

/* All zeroes is an empty set. */
typedef struct {
    VEC(relation *) relations; /* By predicate; NULL where there is none. */
    size_t count;
} facts;

/* Returns whether the fact was new. Not while a scan of that predicate is under way. */
bool facts_add(facts *self, uint32_t predicate, const term *args, uint32_t arity);
/* Takes out the rows that fit a pattern, and appends them to `taken` unless that is NULL. Returns
 * how many they were. Not while a scan of that predicate is under way. */
size_t facts_remove(facts *self, uint32_t predicate, const term *pattern, id_list *taken);
bool facts_has(const facts *self, uint32_t predicate, const term *args);

static inline relation *facts_relation(const facts *self, uint32_t predicate) {
    return predicate < self->relations.count ? self->relations.items[predicate] : NULL;
}

static inline const term *relation_row(const relation *self, uint32_t row) {
    return self->cells.items + (size_t)row * self->arity;
}

/* Adds the facts whose first argument is among `subjects`, or all if that is NULL. */
void facts_add_from(facts *self, const facts *source, const id_list *subjects);
void facts_add_classes(facts *self, const theory *source);

void facts_free(facts *self);

/* Goes through the rows that fit a pattern, newest first, whichever index it uses. */
typedef struct {
    const relation *rows;
    const term *pattern;
    const row_index *index; /* NULL to read every row. */
    uint32_t row, oldest;
    uint32_t *link; /* What leads to `row` in the index. */
} row_scan;

/* `rows` may be NULL. Rows before `oldest` are left out. The pattern must outlive the scan. */
row_scan row_scan_start(relation *rows, const term *pattern, uint32_t oldest);

/* NULL at the end. Adds the rows that it read to `steps`. */
const term *row_scan_next(row_scan *self, uint64_t *steps);
