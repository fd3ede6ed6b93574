/* The rule language in an archive. Symbols go by their spelling, because their numbers differ
 * from process to process. */
#pragma once

#include "common/logic/facts.h"
#include "common/storage/archive.h"

/* An atom is restored as part of the state's own bytes. */
void archive_constant(archive *self, constant *value);

/* A constant or TERM_ANY. */
void archive_ground_term(archive *self, symbols *words, term *value);
void archive_predicate(archive *self, symbols *words, uint32_t *predicate);

/* A literal without variables. */
void archive_fact(archive *self, symbols *words, literal *fact, arena *memory);
void archive_rule(archive *self, symbols *words, rule *each, arena *memory);
void archive_theory(archive *self, symbols *words, theory *rules);
void archive_facts(archive *self, symbols *words, facts *known);
