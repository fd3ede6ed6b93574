/* The default rule for telling a room's type. */
#pragma once

#include "agents/minds/places/classify.h"

/* Gives each candidate its probability. With `equals`, the room is known to be one of them. */
void balanced_score(const rate_table *self, room_view room, bool equals, score_list *candidates);
void balanced_score_dated(const rate_table *self, const id_list *seen, bool equals,
                          score_list *candidates);
