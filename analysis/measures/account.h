/* A short account of who learned and did what, however long the run and large the population. */
#pragma once

#include "analysis/story/story.h"

typedef struct account account;

account *account_new(void);
void account_destroy(account *self);

void account_add(account *self, const story_entry *entry);
void account_remove(account *self, uint32_t agent);
void account_print(const account *self);
