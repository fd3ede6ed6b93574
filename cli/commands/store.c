#include "analysis/minds/schema.h"
#include "cli/command.h"
#include "common/base/output.h"
#include "runner/results/storing.h"

static exit_status run(const arguments *given, error *err) {
    const char *folder = given->operands.items[0];
    if (!minds_store(folder, err))
        return STATUS_BAD_INPUT;
    print_line(stdout, "The minds are in %s/" MINDS_FILE ".", folder);
    return STATUS_DONE;
}

const command store_command = {
    .name = "store",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write the minds.sqlite of a run that was too large to do so unasked.",
    .example = "wits store runs/first",
    .options = (const option_spec[]){{0}},
    .run = run,
};
