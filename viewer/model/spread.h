/* How each piece of knowledge got about: when and how every agent first came by it. */
#pragma once

#include "viewer/model/catalogue.h"

typedef struct spread spread;

/* Borrows them all. */
spread *spread_new(scratch *store, catalogue *entries, const names *agents);
void spread_destroy(spread *self);

void spread_add(spread *self, uint64_t number, const story_entry *entry);

/* Ends in NULL. */
extern const char *const spread_kinds[];

/* The caller owns these. */
json_t *spread_pieces(spread *self);
/* NULL if nobody came to know it. */
json_t *spread_of(spread *self, const char *kind, const char *name);
