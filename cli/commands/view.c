#include "cli/command.h"
#include "runner/launch/launch.h"
#include "runner/processes/children.h"
#include "viewer/server/serve.h"

static exit_status run(const arguments *given, error *err) {
    uint64_t port = 0;
    bool is_launched = argument(given, "launched") != NULL;
    remote live = {is_launched ? INHERITED_DESCRIPTOR : -1, .tempo = WITS__TEMPO__INIT};
    return argument_count(given, "port", 0, UINT16_MAX, &port, err) &&
                   argument_number(given, "launched", 0, FASTEST_PACE_HZ, &live.tempo.pace_hz, err)
               ? show_run(given->operands.items[0], (uint16_t)port, live, err)
               : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    {"port", "N", "Listen on this port of 127.0.0.1, not on any that is free."},
    {"launched", "PACE", NULL},
    {0},
};

const command view_command = {
    .name = "view",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary =
        "Watch a run in a browser, and ask its agents why.\nIt prints an address, and serves "
        "until Ctrl-C.",
    .example = "wits view runs/first",
    .options = options,
    .run = run,
};
