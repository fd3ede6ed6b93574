#include "shipped_run.h"

#include "check.h"
#include "runner/processes/installation.h"

void shipped_run_open(shipped_run *self, const char *path, const char *const *settings) {
    text_list list = {.items = (const char **)settings};
    while (settings && settings[list.count])
        list.count++;
    error err;
    scenario_spec *scenario = scenario_load(
        arena_format(&test_memory, "%s/%s", shipped_source_folder, path), &list, &err);
    if (!scenario)
        abandon_test(err.message, __FILE__, __LINE__);
    *self = (shipped_run){.sense = commonsense_new(test_knowledge())};
    REQUIRE(commonsense_define(self->sense, scenario->plan->types, scenario->plan->n_types,
                               &(size_t){0}, &err));
    self->setup = (simulation_setup){scenario, .origin = "",
                                     .common_sense = commonsense_taxonomy(self->sense)};
    shipped_run_restart(self, (slice){0}, true);
}

void shipped_run_restart(shipped_run *self, slice saved, bool in_new_process) {
    error err;
    simulation_destroy(self->run);
    if (in_new_process) {
        builtin_commons_destroy(self->setup.commons);
        self->setup.commons = builtin_commons_new(test_knowledge(), false);
    }
    self->run = simulation_new(&self->setup, saved, &err);
    if (!self->run)
        abandon_test(err.message, __FILE__, __LINE__);
}

void shipped_run_close(shipped_run *self) {
    simulation_destroy(self->run);
    builtin_commons_destroy(self->setup.commons);
    commonsense_destroy(self->sense);
    scenario_destroy(self->setup.scenario);
}
