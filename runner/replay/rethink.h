/* Has a run's built-in agents live their past again, in this process. */
#pragma once

#include "broker/core/course.h"
#include "runner/loading/loading.h"

typedef struct rethinker rethinker;

rethinker *rethinker_new(const loaded_scenario *loaded);
void rethinker_destroy(rethinker *self);

/* Gives them the turns that are open. Returns whether each decides as the round has it. */
bool rethinker_agrees(rethinker *self, course *past, const Wits__Round *round);
