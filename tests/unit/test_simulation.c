/* The public interface of a whole simulation. tests/system compares it with `wits run`. */
#include "check.h"
#include "common/base/text.h"
#include "runner/processes/installation.h"
#include "wits/simulation.h"

static wits_simulation_options options_for(const char *name) {
    return (wits_simulation_options){
        .scenario = arena_format(&test_memory, "%s/configs/%s.yaml", shipped_source_folder, name)};
}

static wits_simulation *open_simulation(wits_simulation_options options) {
    wits_error err;
    wits_simulation *run = wits_simulation_new(&options, &err);
    if (!run)
        abandon_test(err.message, __FILE__, __LINE__);
    return run;
}

/* Frees it, and returns its last digest. */
static const char *finish(wits_simulation *run) {
    wits_error err;
    while (wits_simulation_step(run, &err))
        continue;
    CHECK_TEXT(err.message, "");
    const char *last = arena_text(&test_memory, wits_simulation_digest(run));
    wits_simulation_free(run);
    return last;
}

TEST(two_in_one_process_do_not_disturb_each_other) {
    wits_simulation *office = open_simulation(options_for("office"));
    wits_simulation *kitchen = open_simulation(options_for("kitchen"));
    while (wits_simulation_step(office, NULL) && wits_simulation_step(kitchen, NULL))
        continue;
    CHECK_TEXT(finish(kitchen), finish(open_simulation(options_for("kitchen"))));
    CHECK_TEXT(finish(office), finish(open_simulation(options_for("office"))));
}

TEST(a_saved_one_goes_on_with_its_own_scenario_only) {
    wits_simulation_options options = options_for("office");
    wits_simulation *first = open_simulation(options);
    while (wits_simulation_tick(first) < 100)
        REQUIRE(wits_simulation_step(first, NULL));
    void *saved = wits_simulation_save(first, &options.saved_size, NULL);
    options.saved = saved;
    wits_simulation *second = open_simulation(options);
    CHECK_NUMBER(wits_simulation_tick(second), 100);
    CHECK_NUMBER(wits_simulation_state(second)->n_things, wits_simulation_state(first)->n_things);
    CHECK_TEXT(finish(second), finish(first));
    wits_error err;
    options.settings = WORDS("seed=2");
    CHECK(!wits_simulation_new(&options, &err));
    CHECK_CONTAINS(err.message, "another scenario");
    options.saved_size--;
    CHECK(!wits_simulation_new(&options, &err));
    CHECK_CONTAINS(err.message, "cut short or damaged");
    free(saved);
}

static void give_up(wits_agent *agent, void *state, const Wits__Percept *percept) {
    (void)state, (void)percept;
    if (wits_tick(agent) == 3)
        wits_fail(agent, "out of ideas");
    wits_wake_at(agent, 3);
}

TEST(the_callers_own_agents_take_the_place_of_a_program) {
    wits_error err;
    wits_simulation_options options = options_for("kitchen");
    options.settings = WORDS("agents.ann.run=[no-such-program]");
    CHECK(!wits_simulation_new(&options, &err));
    CHECK_CONTAINS(err.message, "put this entry in its `cast`");
    options.cast = (wits_casting[]){{"ann", &(wits_agent_kind){.step = give_up}}, {0}};
    wits_simulation *run = open_simulation(options);
    while (wits_simulation_step(run, &err))
        continue;
    CHECK(err.status == WITS_RUN_FAILED && !wits_simulation_step(run, &err));
    CHECK_TEXT(err.message, "ann failed at tick 3: out of ideas");
    wits_simulation_free(run);
}
