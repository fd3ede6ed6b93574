/* Reads the words for a scenario's things by their setting: a mace in an armory is a weapon. */
#pragma once

#include "agents/knowledge/base.h"
#include "scenario/scenario.h"

/* Pins each word whose places call for another sense than its usual one, as `sense` would. */
void word_senses_pin(scenario_spec *scenario, const knowledge_base *base);

/* Adds a line for each word whose sense its places leave open, to say which is taken. */
void word_senses_list_open(const scenario_spec *scenario, const knowledge_base *base, names *lines);
