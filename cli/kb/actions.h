/* What `wits kb` can do. The first operand is the action's name. */
#pragma once

#include "agents/knowledge/compiler/cache.h"
#include "cli/command.h"

exit_status kb_build(const arguments *given, error *err);

typedef exit_status kb_question(const open_knowledge *knowledge, const arguments *given,
                                error *err);
kb_question kb_place, kb_where, kb_isa, kb_senses, kb_about, kb_sources, kb_classify;

/* On stderr, unless a source knows the very type. */
void kb_warn_if_unknown(const commonsense *sense, kind type);
