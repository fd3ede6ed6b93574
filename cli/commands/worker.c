#include "runner/worker/worker.h"

#include <unistd.h>

#include "cli/command.h"
#include "common/net/link.h"
#include "runner/launch/network.h"

enum { DEFAULT_WAIT_SECONDS = 30, LONGEST_WAIT_SECONDS = 7 * 86400 };

static const char *given_or_set(const arguments *given, const char *option, const char *variable) {
    const char *value = argument(given, option) ? argument(given, option) : getenv(variable);
    return value && *value ? value : NULL;
}

static bool take_launch_key(key_pair *pair, error *err) {
    const char *secret = getenv(ENV_LAUNCH_KEY);
    bool is_taken = secret ? key_pair_from_secret(secret, pair, err)
                           : fail(err, "its launcher did not pass on " ENV_LAUNCH_KEY
                                       "; remove any option that keeps variables back");
    unsetenv(ENV_LAUNCH_KEY); /* From its agents. */
    return is_taken;
}

static bool read_options(const arguments *given, uplink_options *options, error *err) {
    bool is_launched = argument(given, "launched") != NULL;
    const char *key_file = given_or_set(given, "key", ENV_KEY_FILE);
    const char *broker_key = given_or_set(given, "broker-key", ENV_BROKER_KEY);
    *options = (uplink_options){given_or_set(given, "broker", ENV_BROKER), key_file || is_launched,
                                is_launched, .wait_seconds = DEFAULT_WAIT_SECONDS};
    if (!options->endpoint)
        return fail(err, "a worker needs its broker's address; write --broker tcp://HOST:PORT");
    if (options->has_key == !broker_key)
        return fail(err, "--key and --broker-key go together; give both, or neither");
    if (broker_key && !key_from_hex(broker_key, options->broker_key, err)) {
        error_prefix(err, "--broker-key: ");
        return false;
    }
    return (is_launched ? take_launch_key(&options->own_key, err)
                        : !key_file || key_pair_read(key_file, &options->own_key, err)) &&
           argument_number(given, "wait", 1, LONGEST_WAIT_SECONDS, &options->wait_seconds, err);
}

/* A host need not be able to look up its own name. */
static const char *without_own_name(arena *memory, const char *endpoint, const char *host) {
    const char *own = arena_format(memory, "tcp://%s:", host);
    return strncmp(endpoint, own, strlen(own)) == 0
               ? arena_format(memory, "tcp://127.0.0.1:%s", endpoint + strlen(own))
               : endpoint;
}

static exit_status run(const arguments *given, error *err) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    arena memory = {0};
    uplink_options options;
    exit_status status = STATUS_BAD_INPUT;
    if (read_options(given, &options, err)) {
        if (options.is_launched)
            options.endpoint = without_own_name(&memory, options.endpoint, host);
        status = worker_serve(&options, err) ? STATUS_DONE : STATUS_FAILED;
    }
    if (status != STATUS_DONE && options.is_launched)
        error_prefix(err, LAUNCHED_WORKER_MARK "%s failed: ", host);
    arena_free(&memory);
    return status;
}

static const option_spec options[] = {
    {"broker", "ENDPOINT", "The address that `wits run --listen` printed."},
    {"key", "FILE", "This worker's key pair, from `wits keygen`."},
    {"broker-key", "KEY", "The broker's public key."},
    {"wait", "SECONDS", "How long to try to reach the broker (30)."},
    {"launched", NULL, NULL},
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
