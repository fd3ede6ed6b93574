/* A sheep or a wolf. It breeds when it is well fed, eats what is at hand, and otherwise roams.
 * animal.py does the same, and gives the same digest. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wits/agent.h>

enum { MOST_DOORS = 8, NAME_BYTES = 32 };

typedef struct {
    bool is_wolf, has_grass;
    double energy;
    char doors[MOST_DOORS][NAME_BYTES], prey[NAME_BYTES];
    size_t door_count;
} animal;

static void *start(wits_agent *agent, void *shared) {
    (void)agent;
    (void)shared;
    return calloc(1, sizeof(animal));
}

static void perceive(animal *self, const Wits__Percept *percept) {
    if (percept->own) {
        self->is_wolf = strcmp(percept->own->type, "wolf") == 0;
        self->energy = wits_number(percept->own, "energy");
    }
    for (size_t i = 0; percept->entered && i < percept->entered->n_doors && i < MOST_DOORS; i++) {
        snprintf(self->doors[i], NAME_BYTES, "%s", percept->entered->doors[i]->to);
        self->door_count = i + 1;
    }
    if (percept->here)
        self->has_grass = wits_number(percept->here, "grass") == 1;
    if (percept->company)
        *self->prey = '\0';
    for (size_t i = 0; percept->company && i < percept->company->n_figures && !*self->prey; i++)
        if (strcmp(percept->company->figures[i]->type, "sheep") == 0)
            snprintf(self->prey, NAME_BYTES, "%s", percept->company->figures[i]->name);
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    animal *self = state;
    perceive(self, percept);
    if (!percept->joined && !percept->outcome)
        return;
    if (self->energy >= wits_parameter(agent, "breeds_at", 0))
        wits_act(agent, (wits_action){.verb = self->is_wolf ? "whelp" : "lamb"});
    else if (self->is_wolf && *self->prey)
        wits_act(agent, (wits_action){"eat", .target = self->prey});
    else if (!self->is_wolf && self->has_grass)
        wits_act(agent, (wits_action){.verb = "graze"});
    else
        wits_act(
            agent,
            (wits_action){"go", .target = self->doors[wits_random_below(agent, self->door_count)]});
}

int main(void) {
    return wits_run(&(wits_agent_kind){.start = start, .step = step, .stop = free}, NULL);
}
