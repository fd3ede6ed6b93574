#include "cli/worker/worker.h"

#include "cli/command.h"
#include "common/link.h"

enum { DEFAULT_WAIT_SECONDS = 30, LONGEST_WAIT_SECONDS = 7 * 86400 };

static const char *given_or_set(const arguments *given, const char *option, const char *variable) {
    const char *value = argument(given, option) ? argument(given, option) : getenv(variable);
    return value && *value ? value : NULL;
}

static bool read_options(const arguments *given, uplink_options *options, error *err) {
    const char *key_file = given_or_set(given, "key", ENV_KEY_FILE);
    const char *broker_key = given_or_set(given, "broker-key", ENV_BROKER_KEY);
    *options = (uplink_options){given_or_set(given, "broker", ENV_BROKER), key_file != NULL,
                                .wait_seconds = DEFAULT_WAIT_SECONDS};
    if (!options->endpoint)
        return fail(err, "a worker needs its broker's address; write --broker tcp://HOST:PORT");
    if (!key_file != !broker_key)
        return fail(err, "--key and --broker-key go together; give both, or neither");
    if (key_file && !key_from_hex(broker_key, options->broker_key, err)) {
        error_prefix(err, "--broker-key: ");
        return false;
    }
    return (!key_file || key_pair_read(key_file, &options->own_key, err)) &&
           argument_number(given, "wait", 1, LONGEST_WAIT_SECONDS, &options->wait_seconds, err);
}

static exit_status run(const arguments *given, error *err) {
    uplink_options options;
    if (!read_options(given, &options, err))
        return STATUS_BAD_INPUT;
    return worker_serve(&options, err) ? STATUS_DONE : STATUS_FAILED;
}

static const option_spec options[] = {
    {"broker", "ENDPOINT", "The address that `wits run --listen` printed."},
    {"key", "FILE", "This worker's key pair, from `wits keygen`."},
    {"broker-key", "KEY", "The broker's public key."},
    {"wait", "SECONDS", "How long to try to reach the broker (30)."},
    {0},
};

const command worker_command = {
    .name = "worker",
    .operands = "",
    .summary = "Run a share of another host's agents.\nIt starts whatever programs that run's "
               "scenario names.",
    .example = "wits worker --broker tcp://127.0.0.1:7000",
    .outlives_readers = true,
    .options = options,
    .run = run,
};
