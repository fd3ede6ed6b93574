/* A subcommand: what it accepts, how it explains itself, and what runs it. */
#pragma once

#include "common/base/arena.h"

typedef struct {
    const char *name;
    const char *value_name; /* NULL for a flag. */
    const char *help;       /* NULL hides it. */
} option_spec;

typedef struct command command;

typedef struct {
    const command *called;
    text_list operands;
    text_list option_names, option_values; /* In the order given. */
    arena *memory;
} arguments;

struct command {
    const char *name;
    const char *operands; /* As the usage shows them. */
    size_t least_operands, most_operands;
    const char *summary;
    const char *example; /* One a line. */
    /* It has more to do than to print, so a closed pipe must not end it half way. */
    bool outlives_readers;
    const option_spec *options; /* Ends with a zeroed one. */
    /* If it leaves a message in `err`, main prints it. */
    exit_status (*run)(const arguments *given, error *err);
};

/* Each is defined in the file of its name in commands/. */
extern const command agent_command, broker_command, check_command, concepts_command,
    conform_command, diff_command, examples_command, import_command, kb_command, keygen_command,
    learn_command, log_command, mind_command, new_command, plan_command, relay_command,
    replay_command, fork_command, report_command, resume_command, run_command, store_command,
    sweep_command, trace_command, view_command, why_command, worker_command, world_command;

/* `argv[0]` is the subcommand's name. Every command also takes --help. */
bool arguments_parse(arguments *self, const command *called, int argc, char **argv, error *err);
void arguments_free(arguments *self);

/* The last value given, "" for a flag, or NULL. */
const char *argument(const arguments *self, const char *name);

/* Every value that was given, in the arguments' own memory. */
text_list arguments_list(const arguments *self, const char *name);

/* These keep what `out` held if the option was not given. */
bool argument_count(const arguments *self, const char *name, uint64_t least, uint64_t most,
                    uint64_t *out, error *err);
bool argument_number(const arguments *self, const char *name, double least, double most,
                     double *out, error *err);

void command_print_help(const command *self);
