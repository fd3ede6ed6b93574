/* A snapshot leaves out what the seat's heritage still holds, so a restore must take that up again.
 */
#include "check.h"
#include "common/base/text.h"
#include "shipped_run.h"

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

/* All the decisions of a run, joined. A `period` of 0 means no restores. */
static buffer decide(const char *name, Wits__Heritage *heritage, uint64_t period) {
    enum { TICKS = 700 };
    error err;
    shipped_run heirs;
    shipped_run_open(&heirs, arena_format(&test_memory, "configs/%s", name), NULL);
    packed_writer heritages = {0};
    for (uint32_t agent = 0; heritage && agent < heirs.setup.scenario->agents.count; agent++)
        packed_add(&heritages, agent, &heritage->base);
    Wits__Packed bequest = packed_view(&heritages);
    heirs.setup.scenario->plan->heritages = &bequest;
    shipped_run_restart(&heirs, (slice){0}, false);
    buffer saved = {0};
    buffer decisions = {0};
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        REQUIRE(simulation_step(heirs.run, &err));
        const buffer *latest = &heirs.run->decisions.joined;
        buffer_add(&decisions, latest->items, latest->count);
        if (period == 0 || tick % period != 0)
            continue;
        saved.count = 0;
        REQUIRE(simulation_save(heirs.run, &saved, &err));
        shipped_run_restart(&heirs, buffer_slice(&saved), false);
    }
    vec_free(&saved);
    packed_free(&heritages);
    shipped_run_close(&heirs);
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
