#include "agents/builtin/builtin.h"
#include "agents/knowledge/compiler/cache.h"
#include "cli/command.h"

static exit_status run(const arguments *given, error *err) {
    open_knowledge knowledge;
    if (!knowledge_load(&knowledge, argument(given, "kb"), err))
        return STATUS_BAD_INPUT;
    builtin_commons *commons = builtin_commons_new(knowledge.base, !argument(given, "quiet"));
    wits_agent_kind builtin = builtin_kind(commons);
    int status = wits_run(&builtin, &(wits_options){argument(given, "broker"),
                                                    given->operands.items, given->operands.count});
    builtin_commons_destroy(commons);
    knowledge_unload(&knowledge);
    return status == EXIT_SUCCESS ? STATUS_DONE : STATUS_FAILED;
}

static const option_spec options[] = {
    {"broker", "ENDPOINT", "The broker's address, if it is not $WITS_BROKER."},
    {"kb", "FILE", "Use this commonsense base."},
    {"quiet", NULL, "Do not print what the agents set out to do."},
    {"label", "TEXT", "Only for telling processes apart in ps."},
    {0},
};

const command agent_command = {
    .name = "agent",
    .operands = "[NAME...]",
    .most_operands = SIZE_MAX,
    .summary = "Be one or more built-in agents.\nThe token comes from $WITS_TOKEN. Without names, "
               "it takes every seat that the token opens.",
    .example = "WITS_TOKEN=... wits agent --broker tcp://127.0.0.1:7000",
    .options = options,
    .run = run,
};
