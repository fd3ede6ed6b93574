/* An animal of `./dev bench field`. It takes a step in any direction on every tick. */
#include <wits/agent.h>

static void step(wits_agent *agent, void *state, const Wits__Percept *percept) {
    (void)state;
    const Wits__Place *cell = percept->entered;
    if (cell)
        wits_act(agent,
                 (wits_action){"go",
                               .target = cell->doors[wits_random_below(agent, cell->n_doors)]->to});
}

int main(void) {
    return wits_run(&(wits_agent_kind){.step = step}, NULL);
}
