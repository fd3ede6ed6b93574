/* A household of Schelling's model. It moves until enough of its neighbours have its colour.
 * household.py does the same, and gives the same digest. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wits/agent.h>

typedef struct {
    char color[64];
    int neighbours, alike;
} household;

static void *start(wits_agent *agent, void *shared) {
    (void)agent;
    (void)shared;
    return calloc(1, sizeof(household));
}

static void count_neighbours(household *self, const Wits__Views *beyond) {
    self->neighbours = self->alike = 0;
    for (size_t i = 0; i < beyond->n_views; i++) {
        for (size_t k = 0; k < beyond->views[i]->n_figures; k++) {
            self->neighbours++;
            self->alike += strcmp(beyond->views[i]->figures[k]->color, self->color) == 0;
        }
    }
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    household *self = state;
    if (percept->own)
        snprintf(self->color, sizeof self->color, "%s", percept->own->color);
    if (percept->beyond)
        count_neighbours(self, percept->beyond);
    bool is_content = self->alike >= wits_parameter(agent, "alike", 0);
    wits_report(agent, "content", is_content);
    wits_report(agent, "share alike",
                self->neighbours ? (double)self->alike / self->neighbours : 0);
    wits_set_finished(agent, is_content);
    if (!is_content)
        wits_act(agent, (wits_action){.verb = "move house"});
}

int main(void) {
    return wits_run(&(wits_agent_kind){.start = start, .step = step, .stop = free}, NULL);
}
