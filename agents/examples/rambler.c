/* An agent with a memory and a random stream: it takes doors at random, and now and then stops to
 * say where it is. rambler.py and rambler.mjs do the same, and give the same digest. */
#include <stdio.h>
#include <stdlib.h>

#include <wits/agent.h>

enum { MOVES = 20, MOST_DOORS = 64, TEXT_BYTES = 512 };

typedef struct {
    char place[TEXT_BYTES], doors[MOST_DOORS][TEXT_BYTES];
    size_t door_count, moves;
} rambler;

static void *start(wits_agent *agent, void *shared) {
    (void)agent;
    (void)shared;
    return calloc(1, sizeof(rambler));
}

static void remember(rambler *self, const Wits__Place *place) {
    snprintf(self->place, TEXT_BYTES, "%s", place->name);
    self->door_count = place->n_doors < MOST_DOORS ? place->n_doors : MOST_DOORS;
    for (size_t i = 0; i < self->door_count; i++)
        snprintf(self->doors[i], TEXT_BYTES, "%s", place->doors[i]->to);
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    rambler *self = state;
    if (percept->entered)
        remember(self, percept->entered);
    if (!percept->joined && !percept->outcome)
        return;
    if (self->moves++ == MOVES) {
        wits_set_finished(agent, true);
        return;
    }
    uint64_t choice = wits_random_below(agent, self->door_count + 1);
    if (choice < self->door_count) {
        wits_act(agent, (wits_action){"go", .target = self->doors[choice]});
        return;
    }
    wits_set_text(agent, wits_say(agent, NULL, WITS__ACT__ACT_INFORM), self->place);
    wits_act(agent, (wits_action){"wait", .ticks = 1 + (uint32_t)wits_random_below(agent, 3)});
}

int main(void) {
    return wits_run(&(wits_agent_kind){.start = start, .step = step, .stop = free}, NULL);
}
