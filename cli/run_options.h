/* The options that the commands which load or run a scenario have in common. */
#pragma once

#include "cli/command.h"
#include "runner/launch/launch.h"

// clang-format off
#define SCENARIO_OPTIONS \
    {"seed", "N", "Use this seed."}, \
    {"ticks", "N", "Run at most this many ticks."}, \
    {"kb", "FILE", "Use this commonsense base."}, \
    {"set", "KEY=VALUE", "Change a value, as in agents.NAME.count=5. May be repeated."}

#define LAUNCH_OPTIONS \
    {"per-process", "N", "Host N agents in each process. The result is the same."}, \
    {"json", NULL, "Print the result as one JSON object."}

#define RUN_OPTIONS \
    SCENARIO_OPTIONS, \
    {"minds", "RUN", "Start agents from what those of the same name learned in that run."}, \
    {"out", "RUN", "Keep the run in this new folder, not under runs/."}, \
    LAUNCH_OPTIONS

#define WATCHING_OPTIONS \
    {"pace", "HZ", "Run in real time, at most this many ticks a second."}, \
    {"view", NULL, "Watch it in a browser, where you can pause, step and pace it."}

#define KEY_OPTIONS \
    {"key", "FILE", "Encrypt with this key pair, from `wits keygen`."}, \
    {"allow", "FILE", "The public keys that may connect, and as what."}

#define NETWORK_OPTIONS \
    {"listen", "ENDPOINT", "Listen for workers and open seats, as in tcp://*:7000."}, \
    {"workers", "N", "Run the agents on N workers."}, \
    KEY_OPTIONS, \
    {"launcher", "NAME", "Start the workers with mpirun or srun."}, \
    {"hostfile", "FILE", "The hosts to start them on, one a line."}, \
    {"launcher-option", "WORD", "Pass this on to the launcher. May be repeated."}, \
    {"wait", "SECONDS", "How long workers may take to come (60)."}, \
    {"patience", "SECONDS", "How long a worker may be silent before it counts as lost (10)."}
// clang-format on

/* From --set, --seed and --ticks. A + before the ticks counts from the present. */
bool settings_read(text_list *out, const arguments *given, uint64_t present_tick, error *err);
/* The first operand is the scenario. What these fill in lives as long as `given`. */
bool scenario_request_read(scenario_request *self, const arguments *given, error *err);
/* It keeps what the options hold where the command gives nothing. */
bool launch_options_read(launch_options *self, const arguments *given, error *err);
