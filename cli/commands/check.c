#include "analysis/minds/heritage.h"
#include "cli/run_options.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/loading/warnings.h"
#include "runner/results/storing.h"
#include <inttypes.h>

static void print_summary(const scenario_spec *scenario) {
    size_t counts[] = {scenario_count(scenario, A_PLACE), scenario->objects.count,
                       scenario->agents.count, scenario->expectations.count};
    print_line(
        stdout, "\"%s\" is sound: %zu place%s, %zu object%s, %zu agent%s, %zu expectation%s.",
        scenario->plan->name, counts[0], text_plural(counts[0]), counts[1], text_plural(counts[1]),
        counts[2], text_plural(counts[2]), counts[3], text_plural(counts[3]));
}

static void print_plan(const scenario_spec *scenario) {
    vec_each (place, &scenario->places) {
        area at = place->area;
        print_line(stdout, "%s: [%.10g, %.10g, %.10g, %.10g]", place->name,
                   (double)at.corner.x / METRE, (double)at.corner.y / METRE,
                   (double)at.width / METRE, (double)at.depth / METRE);
    }
}

static void print_resolved(scenario_spec *scenario) {
    /* A change to a parameter must still find where that is used. */
    const node *root = scenario->revisions.count > 0 ? scenario->written : scenario->root;
    node ticks = {.text = arena_format(&scenario->memory, "%" PRIu64, scenario->plan->ticks)};
    buffer text = {0};
    tree_write_yaml(&text, node_get(root, "ticks")
                               ? tree_with(&scenario->memory, root, "ticks", &ticks)
                               : root);
    print_document(buffer_text(&text));
    vec_free(&text);
}

static void print_outline(const scenario_spec *scenario) {
    print_json(json_pack("{sI sI so}", "seed", (json_int_t)scenario->plan->seed, "ticks",
                         (json_int_t)scenario->plan->ticks, "scenario",
                         tree_to_json(scenario->root, KEEP_LABELS)));
}

static exit_status run(const arguments *given, error *err) {
    loaded_scenario loaded = {0};
    word_check words = {0};
    stored_minds *minds = NULL;
    scenario_request request;
    bool sound = scenario_request_read(&request, given, err) &&
                 scenario_load_requested(&loaded, &request, err);
    if (sound && !argument(given, "outline"))
        sound = scenario_check_programs(&loaded, err) &&
                minds_store_if_wanting(argument(given, "minds"), err) &&
                (!argument(given, "minds") ||
                 (minds = heritage_load(loaded.scenario, argument(given, "minds"), err))) &&
                scenario_vet(&loaded, &words, err);
    if (sound && !argument(given, "outline"))
        warnings_print_open_senses(&loaded);
    if (sound) {
        if (argument(given, "outline"))
            print_outline(loaded.scenario);
        else if (argument(given, "resolved"))
            print_resolved(loaded.scenario);
        else if (argument(given, "areas"))
            print_plan(loaded.scenario);
        else
            print_summary(loaded.scenario);
    }
    stored_minds_close(minds);
    word_check_free(&words);
    scenario_unload(&loaded);
    return sound ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    SCENARIO_OPTIONS,
    {"minds", "RUN", "Count in what the agents would inherit from that run."},
    {"resolved", NULL, "Print the scenario with its includes, settings and parameters applied."},
    {"outline", NULL, "Only read it, and print its seed, ticks and resolved keys as JSON."},
    {"areas", NULL, "Print each place's area, as given or as laid out."},
    {0},
};

const command check_command = {
    .name = "check",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Check a scenario without starting anything.",
    .example = "wits check scenario.yaml",
    .options = options,
    .run = run,
};
