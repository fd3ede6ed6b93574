#include "agents/knowledge/compiler/cache.h"
#include "cli/command.h"
#include "runner/loading/word_senses.h"
#include "world/serve.h"

static exit_status run(const arguments *given, error *err) {
    open_knowledge knowledge;
    if (!knowledge_load(&knowledge, argument(given, "kb"), err))
        return STATUS_BAD_INPUT;
    arena memory = {0};
    const Wits__Welcome *welcome;
    Wits__Hello hello = WITS__HELLO__INIT;
    hello.snapshots = true;
    broker_link *link = link_open(argument(given, "broker"), hello, &memory, &welcome, err);
    bool seated = link && (*welcome->scenario ||
                           fail(err, "this token is for an agent's seat, not the world's"));
    scenario_spec *scenario = seated ? scenario_parse(welcome->scenario, err) : NULL;
    if (scenario) {
        scenario->plan->simulation = welcome->simulation;
        word_senses_pin(scenario, knowledge.base);
    }
    bool served =
        scenario &&
        commonsense_define(knowledge.sense, scenario->plan->types, scenario->plan->n_types,
                           &(size_t){0}, err) &&
        world_serve(link, scenario, commonsense_taxonomy(knowledge.sense), welcome->restoring, err);
    scenario_destroy(scenario);
    link_close(link);
    arena_free(&memory);
    knowledge_unload(&knowledge);
    return served ? STATUS_DONE : STATUS_FAILED;
}

static const option_spec options[] = {
    {"broker", "ENDPOINT", "The broker's address, if it is not $WITS_BROKER."},
    {"kb", "FILE", "Use this commonsense base."},
    {0},
};

const command world_command = {
    .name = "world",
    .operands = "",
    .summary =
        "Be a run's world.\nThe token comes from $WITS_TOKEN, and the scenario from the broker.",
    .example = "WITS_TOKEN=... wits world --broker tcp://127.0.0.1:7000",
    .options = options,
    .run = run,
};
