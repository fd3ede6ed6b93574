/* One agent's mind as `wits mind` shows it, with what a page needs besides. It is folded from all
 * the agent's entries, and tells what they have changed, at a cost that follows the change alone.
 */
#pragma once

#include "analysis/story/story.h"
#include "viewer/model/priors.h"

typedef struct mind_view mind_view;

/* Borrows both. */
NEVER_NULL mind_view *mind_view_new(const char *agent, priors *expected);
void mind_view_destroy(mind_view *self);

void mind_view_add(mind_view *self, const story_entry *entry);

/* By section and key, the new values since the last call, with null for what has gone. The first
 * has every section. The caller owns the result. */
json_t *mind_view_take_changes(mind_view *self);
