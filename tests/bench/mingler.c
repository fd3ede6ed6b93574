/* The agent of `./dev bench crowd`. It walks to a spot in its room, looks round, and walks on. One
 * whose name starts with "talker" also speaks each time. */
#include <stdlib.h>
#include <string.h>

#include <wits/agent.h>

typedef struct {
    int64_t left, front;
    uint64_t width, depth;
} room;

static void *start(wits_agent *agent, void *shared) {
    (void)shared;
    room *here = calloc(1, sizeof *here);
    if (!here)
        wits_fail(agent, "out of memory");
    return here;
}

static void walk_on(wits_agent *agent, const room *here) {
    Wits__Point spot = WITS__POINT__INIT;
    spot.x = here->left + (int64_t)wits_random_below(agent, here->width);
    spot.y = here->front + (int64_t)wits_random_below(agent, here->depth);
    wits_act(agent, (wits_action){"go", .position = &spot});
}

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    room *here = state;
    if (percept->entered) {
        const Wits__Area *area = percept->entered->area;
        *here =
            (room){area->corner->x, area->corner->y, (uint64_t)area->width, (uint64_t)area->depth};
    }
    if (!percept->joined && !percept->outcome)
        return;
    if (percept->outcome && strcmp(percept->outcome->verb, "go") == 0)
        wits_act(agent, (wits_action){.verb = "look"});
    else
        walk_on(agent, here);
    if (strncmp(wits_name(agent), "talker", strlen("talker")) == 0)
        wits_set_text(agent, wits_say(agent, NULL, WITS__ACT__ACT_INFORM), "hello");
}

int main(void) {
    return wits_run(&(wits_agent_kind){.start = start, .step = step, .stop = free}, NULL);
}
