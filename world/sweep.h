/* Matches a plain query by one pass over the world's own tables. Where most things change on every
 * tick, that costs far less than keeping facts and solutions up to date. It finds what the query's
 * standing solutions would be, in a world that has no objects. */
#pragma once

#include "world/facts/fact_base.h"
#include "world/world.h"

typedef struct sweep sweep;

/* Both are by variable, and hold for those of the query's head. An entity may be NOWHERE though its
 * value is a name. The same solution may come twice. Returns whether to look for more. */
typedef bool sweep_visitor(void *context, const constant *values, const entity *entities);

/* NULL unless the query is plain: it asks only about types, colours, attributes, who is in which
 * place and the tick, and each thing but the first is reached from those before it. `base` must
 * want it. */
sweep *sweep_new(const scenario_spec *scenario, const fact_base *base, const rule *query);
void sweep_destroy(sweep *self);

/* False if it gave up part of the way, since places were too crowded. */
bool sweep_run(sweep *self, const world *truth, sweep_visitor *visit, void *context);
