/* What every public function needs: checks of its arguments, its error, and its result's memory. */
#pragma once

#include "agents/knowledge/commonsense.h"
#include "common/logic/facts.h"
#include "common/wire/wire.h"
#include "wits/minds.h"

/* Each check names the argument, `what`, in its error. */
bool check_given(const void *pointer, const char *what, error *err);
bool check_text(const char *text, const char *what, error *err);
/* Short, printable and not empty. */
bool check_name(const char *text, const char *what, error *err);
bool check_names(const char *const *texts, size_t count, const char *what, error *err);

/* Sets the caller's error to WITS_OK, or to the status and its cause. Returns `well`. */
bool conclude_as(wits_status status, bool well, const error *cause, wits_error *err);
static inline bool conclude(bool well, const error *cause, wits_error *err) {
    conclude_as(WITS_BAD_INPUT, well, cause, err);
    return well;
}

/* A zeroed result for wits_free, which also frees all that is taken from its memory. */
NEVER_NULL void *result_new(size_t size);
NEVER_NULL arena *result_memory(void *result);
NEVER_NULL wits_bytes *result_from_bytes(slice bytes);
NEVER_NULL wits_bytes *result_from_message(const ProtobufCMessage *message);

/* knowledge.c. A handle that uses the base holds it, so that handles may be freed in any order. */
wits_knowledge *knowledge_hold(wits_knowledge *self);
const knowledge_base *knowledge_base_of(const wits_knowledge *self);
commonsense *knowledge_sense_of(const wits_knowledge *self);
