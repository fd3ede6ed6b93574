#include "cli/run_options.h"

#include "common/base/text.h"

enum { LONGEST_JITTER_MS = 1000, LONGEST_SECONDS = 7 * 86400 };

bool scenario_request_read(scenario_request *self, const arguments *given, error *err) {
    *self = (scenario_request){given->operands.items[0], arguments_list(given, "set"),
                               argument(given, "kb")};
    const char *const *keys = WORDS("seed", "ticks");
    for (; *keys; keys++)
        if (argument(given, *keys))
            arena_append(given->memory, self->settings.items, self->settings.count,
                         arena_format(given->memory, "%s=%s", *keys, argument(given, *keys)));
    return argument_count(given, "seed", 0, INT64_MAX, &(uint64_t){0}, err) &&
           argument_count(given, "ticks", 0, MAX_TICKS, &(uint64_t){0}, err);
}

static bool needs(const arguments *given, const char *option, const char *other,
                  const char *or_else, error *err) {
    return !argument(given, option) || argument(given, other) ||
           (or_else && argument(given, or_else)) ||
           fail(err, "--%s needs --%s%s%s as well", option, other, or_else ? " or --" : "",
                or_else ? or_else : "");
}

static bool network_options_read(network_options *self, const arguments *given, error *err) {
    *self = (network_options){.listen = argument(given, "listen"),
                              .key = argument(given, "key"),
                              .allow = argument(given, "allow"),
                              .launcher = argument(given, "launcher"),
                              .hostfile = argument(given, "hostfile"),
                              .launcher_words = arguments_list(given, "launcher-option")};
    return needs(given, "workers", "listen", "launcher", err) &&
           needs(given, "key", "listen", "launcher", err) &&
           needs(given, "key", "allow", "launcher", err) &&
           needs(given, "allow", "key", NULL, err) &&
           needs(given, "hostfile", "launcher", NULL, err) &&
           needs(given, "launcher-option", "launcher", NULL, err) &&
           needs(given, "wait", "workers", "launcher", err) &&
           needs(given, "patience", "workers", "launcher", err) &&
           argument_count(given, "workers", 1, MAX_WORKERS, &self->workers, err) &&
           argument_number(given, "wait", 1, LONGEST_SECONDS, &self->wait_seconds, err) &&
           argument_number(given, "patience", 1, LONGEST_SECONDS, &self->patience_seconds, err);
}

bool launch_options_read(launch_options *self, const arguments *given, error *err) {
    self->folder = argument(given, "out");
    self->with_viewer = argument(given, "view") != NULL;
    return argument_count(given, "per-process", 1, UINT32_MAX, &self->per_process, err) &&
           argument_count(given, "jitter", 0, LONGEST_JITTER_MS, &self->jitter_ms, err) &&
           argument_number(given, "pace", SLOWEST_PACE_HZ, FASTEST_PACE_HZ, &self->pace_hz, err) &&
           network_options_read(&self->network, given, err);
}
