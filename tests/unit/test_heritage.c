/* A snapshot leaves out what the seat's heritage still holds, so a restore must take that up again.
 */
#include "check.h"
#include "common/base/text.h"
#include "runner/processes/installation.h"
#include "troupe.h"

static Wits__Heritage *new_heritage(void) {
    arena *memory = &test_memory;
    Wits__Heritage *heritage = wire_new(memory, heritage);
    Wits__Rates *rates = wire_new(memory, rates);
    rates->place_type = wire_text("hallway");
    rates->visits = wire_new(memory, visits);
    rates->visits->certain = 40;
    wire_append(memory, heritage, rates, rates);
    Wits__Sensation *unfelt = wire_new(memory, sensation);
    unfelt->stream = unfelt->token = wire_text("unfelt");
    Wits__Fluent *fluent = wire_new(memory, fluent);
    wire_append(memory, fluent, sensations, unfelt);
    heritage->concepts = wire_new(memory, concepts);
    wire_append(memory, heritage->concepts, fluents, fluent);
    return heritage;
}

static void bequeath(troupe *run, Wits__Heritage *heritage) {
    const Wits__Welcome *welcome = run->processes.items[0].host->welcome;
    for (size_t i = 0; i < welcome->n_seats; i++)
        welcome->seats[i]->heritage = heritage;
}

/* All the decisions of a run, joined. A `period` of 0 means no restores. */
static buffer decide(const char *name, Wits__Heritage *heritage, uint64_t period) {
    enum { TICKS = 700 };
    error err;
    scenario *plan =
        scenario_load(arena_format(&test_memory, "%s/configs/%s", shipped_source_folder, name),
                      &(text_list){0}, &err);
    REQUIRE(plan);
    troupe run;
    troupe_snapshot saved = {0};
    buffer decisions = {0};
    troupe_open(&run, plan, test_knowledge(), UINT16_MAX);
    bequeath(&run, heritage);
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        REQUIRE(troupe_tick(&run, &err));
        buffer_add(&decisions, run.decisions.joined.items, run.decisions.joined.count);
        if (period == 0 || tick % period != 0)
            continue;
        troupe_save(&run, &saved);
        REQUIRE(troupe_restore(&run, &saved, &err));
    }
    troupe_snapshot_free(&saved);
    troupe_close(&run);
    return decisions;
}

static bool decides_alike(const buffer *expected, buffer found) {
    bool is_alike = expected->items && found.items && expected->count == found.count &&
                    memcmp(expected->items, found.items, found.count) == 0;
    vec_free(&found);
    return is_alike;
}

TEST(an_heir_that_is_restored_goes_on_as_before) {
    Wits__Heritage *heritage = new_heritage();
    for (const char *const *name = WORDS("office.yaml", "forager.yaml"); *name; name++) {
        buffer undisturbed = decide(*name, heritage, 0);
        CHECK(decides_alike(&undisturbed, decide(*name, heritage, 50)));
        CHECK(!decides_alike(&undisturbed, decide(*name, NULL, 0)));
        vec_free(&undisturbed);
    }
}
