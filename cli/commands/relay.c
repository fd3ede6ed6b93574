#include "runner/relay/relay.h"
#include "cli/command.h"
#include "runner/loading/loading.h"
#include "runner/processes/clients.h"

static exit_status run(const arguments *given, error *err) {
    const char **words = arena_new(given->memory, given->operands.count + 1, sizeof *words);
    memcpy((void *)words, (const void *)given->operands.items,
           given->operands.count * sizeof *words);
    relay_options options = {words, argument(given, "shared") != NULL, RELAY_EXIT_SECONDS,
                             argument(given, "launched") != NULL};
    program_spec program = {words, ".", .source = &(node){.file = "wits relay"}};
    if (!argument_number(given, "exit-within", 0, UINT32_MAX, &options.exit_seconds, err) ||
        !check_program(given->memory, &program, err))
        return STATUS_BAD_INPUT;
    return relay_serve(&options, err) ? STATUS_DONE : STATUS_FAILED;
}

static const option_spec options[] = {
    {"shared", NULL, "One copy of the program plays all the agents, and not one each."},
    {"exit-within", "SECONDS", "How long it may go on once its input has ended (10; 0 for ever)."},
    {"launched", NULL, NULL},
    {0},
};

const command relay_command = {
    .name = "relay",
    .operands = "-- COMMAND...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Seat a program that speaks JSON.\nA run does this itself for `speaks: json`. The "
               "address and the token come from $WITS_BROKER and $WITS_TOKEN.",
    .example = "WITS_TOKEN=... WITS_BROKER=... wits relay -- perl agent.pl",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
