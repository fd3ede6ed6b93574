/* Runs a scenario in this process, and prints who enters where, and then the digest. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <wits/simulation.h>

int main(int argc, char **argv) {
    wits_error err;
    wits_simulation_options options = {.scenario = argc > 1 ? argv[1] : NULL};
    wits_simulation *run = wits_simulation_new(&options, &err);
    while (run && wits_simulation_step(run, &err)) {
        size_t count;
        Wits__Event *const *events = wits_simulation_events(run, &count);
        for (size_t i = 0; i < count; i++)
            if (strcmp(events[i]->kind, "enter") == 0)
                printf("%" PRIu64 ": %s enters %s\n", wits_simulation_tick(run), events[i]->agent,
                       events[i]->place);
    }
    if (err.status == WITS_OK)
        printf("digest %s\n", wits_simulation_digest(run));
    else
        fprintf(stderr, "%s\n", err.message);
    wits_simulation_free(run);
    return err.status != WITS_OK;
}
