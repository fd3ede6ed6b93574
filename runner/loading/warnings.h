/* What is allowed in a scenario, and yet likely to be a slip. */
#pragma once

#include "runner/loading/word_check.h"

/* Adds those of the word check too. The work grows with what the scenario writes, and hardly with
 * its counts. */
void warnings_gather(const word_check *checked, names *warnings);

/* On stderr. */
void warnings_print(const names *warnings);

/* Begins the word check, and prints the warnings if that passes. */
bool scenario_vet(const loaded_scenario *loaded, word_check *words, error *err);

/* Says which sense is taken of each word whose setting leaves that open. */
void warnings_print_open_senses(const loaded_scenario *loaded);
