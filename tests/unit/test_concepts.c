#include <math.h>

#include "agents/minds/concepts/concepts.h"
#include "check.h"
#include "common/base/random.h"

TEST(the_papers_tables_give_their_statistics) {
    static const struct {
        contingency table;
        double chi_squared, phi;
    } cases[] = {
        {{13, 18, 10, 504}, 115.671105, 0.460696},
        {{18, 4, 9, 400}, 225.370624, 0.723119},
        {{45, 10, 6, 394}, 313.408141, 0.829945},
        {{18, 300, 50, 56}, 101.726371, -0.489817},
        {{1, 0, 0, 0}, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK(fabs(contingency_chi_squared(cases[i].table) - cases[i].chi_squared) < 1e-6);
        CHECK(fabs(contingency_phi(cases[i].table) - cases[i].phi) < 1e-6);
    }
}

static const significance usual = {
    .least_phi = 0.5, .least_count = 5, .alpha = 0.05, .candidates = 1};

TEST(the_least_count_is_enough_and_one_fewer_is_not) {
    CHECK(contingency_passes((contingency){5, 0, 0, 1000}, usual));
    CHECK(!contingency_passes((contingency){4, 0, 0, 1000}, usual));
}

TEST(only_a_count_far_above_chance_exceeds_it) {
    CHECK(count_exceeds(200, 100, usual));
    CHECK(!count_exceeds(110, 100, usual));
    CHECK(!count_exceeds(10, 100, usual));
}

/* A flash and a glare come together, and a bang and a shake follow on the next step. */
static void live(experience *lived, random_stream *weather, size_t steps) {
    for (size_t step = 0; step < steps; step++) {
        uint32_t sensed[4];
        size_t count = 0;
        if (random_for(lived->steps - 1, "storm").state % 10 == 0) {
            sensed[count++] = experience_sensation(lived, "sound", "bang");
            sensed[count++] = experience_sensation(lived, "floor", "shake");
        }
        if (random_for(lived->steps, "storm").state % 10 == 0) {
            sensed[count++] = experience_sensation(lived, "sky", "flash");
            sensed[count++] = experience_sensation(lived, "eyes", "glare");
        }
        if (count < 4 && random_below(weather, 3) == 0)
            sensed[count++] = experience_sensation(lived, "skin", "wet");
        experience_add_step(lived, sensed, count);
    }
}

static concept_report report_on(const experience *lived) {
    concept_settings settings = concept_default_settings();
    concept_report report = {0};
    CHECK(concepts_find(lived, &settings, &report, &(error){{0}}));
    return report;
}

TEST(reporting_along_the_way_changes_no_later_report) {
    experience online = {0};
    random_stream weather = {1};
    for (size_t steps = 0; steps <= 600; steps += 50) {
        experience batch = {0};
        live(&batch, &(random_stream){1}, steps);
        concept_report reports[] = {report_on(&online), report_on(&batch)};
        REQUIRE(reports[0].contexts.count == reports[1].contexts.count);
        for (size_t i = 0; i < reports[0].contexts.count; i++)
            CHECK(memcmp(&reports[0].contexts.items[i], &reports[1].contexts.items[i],
                         sizeof(context)) == 0);
        if (steps == 600) {
            CHECK(reports[0].fluents.count == 2 && reports[0].contexts.count == 1);
            CHECK_TEXT(
                reports[0]
                    .sensations
                    .items[reports[0].base_fluents.items[reports[0].contexts.items[0].cause].first]
                    .token,
                "glare");
        }
        concept_report_free(&reports[0]);
        concept_report_free(&reports[1]);
        experience_free(&batch);
        live(&online, &weather, 50);
    }
    experience_free(&online);
}

TEST(an_endless_tolerant_life_keeps_its_concepts_in_bounded_memory) {
    experience lived = {.method = METHOD_TOLERANT};
    random_stream weather = {1};
    while (lived.changes_lived < 3 * (uint64_t)MAX_CHANGES_KEPT) {
        live(&lived, &weather, 1000);
        experience_rest(&lived, UINT32_MAX);
    }
    CHECK(lived.log.capacity <= 2 * (size_t)MAX_CHANGES_KEPT);
    concept_report report = report_on(&lived);
    /* The flash and the bang are a step apart, and are now one concept. */
    REQUIRE(report.fluents.count == 1);
    CHECK(report.fluents.items[0].count == 4);
    concept_report_free(&report);
    experience_free(&lived);
}

TEST(the_papers_method_leaves_out_steps_past_four_billion) {
    experience lived = {.method = METHOD_PAPER};
    uint32_t sensed[] = {experience_sensation(&lived, "a", "x"),
                         experience_sensation(&lived, "a", "y")};
    experience_add_step(&lived, NULL, 0);
    experience_rest(&lived, 4000000000 - 2);
    experience_add_step(&lived, sensed, 1);
    CHECK_NUMBER(lived.log.count, 1);
    experience_add_step(&lived, sensed, 2);
    experience_rest(&lived, 4000000000);
    CHECK_NUMBER(lived.log.count, 1);
    CHECK_NUMBER(lived.steps, 4000000000);
    experience_free(&lived);
}
