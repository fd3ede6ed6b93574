#include "cli/why/why.h"

#include "cli/command.h"
#include "cli/output.h"

static exit_status run(const arguments *given, error *err) {
    why *run = why_open(given->operands.items[0], err);
    json_t *answer =
        run && why_catch_up(run, err)
            ? why_ask(run, given->operands.items[1],
                      given->operands.count > 2 ? given->operands.items[2] : "", WHY_LATEST, err)
            : NULL;
    why_close(run);
    if (answer)
        print_json(answer);
    return answer ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    {"json", NULL, "Print the answer as JSON."},
    {0},
};

const command why_command = {
    .name = "why",
    .operands = "RUN AGENT [WORD...]",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = "Ask why an agent did something, or believes it.",
    .example = "wits why runs/first NAME go PLACE",
    .options = options,
    .run = run,
};
