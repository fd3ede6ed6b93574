/* The built-in agent: common sense, memory and tasks, on the same SDK as any user's agent. */
#pragma once

#include "agents/knowledge/base.h"
#include "wits/agent.h"

/* What the built-in agents of one process share. None of it is anyone's experience. */
typedef struct builtin_commons builtin_commons;

/* Borrows the base. With `narrate`, agents print what they set out to do. */
builtin_commons *builtin_commons_new(const knowledge_base *base, bool narrate);
void builtin_commons_destroy(builtin_commons *self);

wits_agent_kind builtin_kind(builtin_commons *commons);

/* Each reason that it gives for how a lesson stands, or for dropping a rule. Ends in NULL. */
extern const char *const builtin_reasons[];
