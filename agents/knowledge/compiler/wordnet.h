/* Reads WordNet 3.0's nouns into a draft, and works out which things suggest which places. */
#pragma once

#include "agents/knowledge/compiler/draft.h"

enum { WORDNET_SYNSETS, WORDNET_INDEX, WORDNET_COUNTS, WORDNET_PLURALS, WORDNET_FILES };
extern const char *const wordnet_file_names[WORDNET_FILES];

/* `texts` are those files' contents, which this overwrites. The draft must be empty. */
bool wordnet_read(knowledge_draft *draft, char *const texts[WORDNET_FILES], error *err);

/* The number of a lexicographer's file of nouns, such as "food", or NONE. */
uint32_t wordnet_domain_named(const char *name);
