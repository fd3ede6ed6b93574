/* What an agent sets out to do, in words that could follow "decides to". */
#pragma once

#include "common/base/buffer.h"
#include "wits/notes.pb-c.h"
#include "wits/turn.pb-c.h"

/* `target` may be empty. */
void add_deed(buffer *out, const char *verb, const char *target);
/* With where to, to whom or with what. */
void add_whole_deed(buffer *out, const Wits__Action *action);

/* From "decides to" on. `taken` is the action that came with the note, or NULL. */
void add_intent(buffer *out, const Wits__Intent *intent, const Wits__Action *taken);
