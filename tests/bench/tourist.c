/* The agent of `./dev bench mesa`, and the twin of Tourist in peers/mesa_tour.py. It takes doors at
 * random and counts what it sees. When the run ends, the process prints its totals as JSON. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wits/agent.h>

typedef struct {
    uint64_t rooms, things, red_things, people;
} tally;

typedef struct {
    tally seen;
    tally *total;
    char *next_room;
} tourist;

static void *start(wits_agent *agent, void *total) {
    tourist *self = calloc(1, sizeof *self);
    if (self)
        self->total = total;
    else
        wits_fail(agent, "out of memory");
    return self;
}

static void choose_door(tourist *self, wits_agent *agent, const Wits__Place *room) {
    free(self->next_room);
    self->next_room = strdup(room->doors[wits_random_below(agent, room->n_doors)]->to);
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    tourist *self = state;
    if (percept->entered) {
        self->seen.rooms++;
        choose_door(self, agent, percept->entered);
    }
    self->seen.things += percept->n_things;
    for (size_t i = 0; i < percept->n_things; i++)
        self->seen.red_things += strcmp(percept->things[i]->color, "red") == 0;
    if (percept->company)
        self->seen.people += percept->company->n_figures;
    if (percept->joined || percept->outcome)
        wits_act(agent, (wits_action){"go", .target = self->next_room});
}

static void stop(void *state) {
    tourist *self = state;
    self->total->rooms += self->seen.rooms;
    self->total->things += self->seen.things;
    self->total->red_things += self->seen.red_things;
    self->total->people += self->seen.people;
    free(self->next_room);
    free(self);
}

int main(void) {
    tally total = {0};
    int status = wits_run(&(wits_agent_kind){&total, start, step, .stop = stop}, NULL);
    printf("{\"rooms\": %" PRIu64 ", \"things\": %" PRIu64 ", \"red_things\": %" PRIu64
           ", \"people\": %" PRIu64 "}\n",
           total.rooms, total.things, total.red_things, total.people);
    return status;
}
