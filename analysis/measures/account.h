/* A short account of who learned and did what, however long the run and large the population. */
#pragma once

#include "analysis/story/story.h"

typedef struct account account;

/* Borrows the names. */
account *account_new(const names *agents);
void account_destroy(account *self);

void account_add(account *self, const story_entry *entry);
void account_print(const account *self);
