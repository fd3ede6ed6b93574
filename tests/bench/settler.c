/* A household of `./dev bench field`. It moves until eight of its neighbours have its colour. */
#include <stdlib.h>
#include <string.h>

#include <wits/agent.h>

enum { ENOUGH_ALIKE = 8 };

typedef struct {
    char *color;
    size_t alike;
} household;

static void *start(wits_agent *agent, void *shared) {
    (void)agent, (void)shared;
    return calloc(1, sizeof(household));
}

static void stop(void *state) {
    free(((household *)state)->color);
    free(state);
}

/* The scenario gives either headcounts or views. */
static size_t count_alike(const Wits__Views *beyond, const char *color) {
    size_t alike = 0;
    for (size_t i = 0; i < beyond->n_headcounts; i++)
        if (strcmp(beyond->headcounts[i]->color, color) == 0)
            alike += beyond->headcounts[i]->count;
    for (size_t i = 0; i < beyond->n_views; i++)
        for (size_t k = 0; k < beyond->views[i]->n_figures; k++)
            alike += strcmp(beyond->views[i]->figures[k]->color, color) == 0;
    return alike;
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    household *self = state;
    if (!self->color)
        self->color = strdup(percept->own->color);
    if (percept->beyond)
        self->alike = count_alike(percept->beyond, self->color);
    if (self->alike < ENOUGH_ALIKE)
        wits_act(agent, (wits_action){.verb = "move house"});
}

int main(void) {
    return wits_run(&(wits_agent_kind){.start = start, .step = step, .stop = stop}, NULL);
}
