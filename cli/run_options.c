#include "cli/run_options.h"

#include "common/base/text.h"
#include <inttypes.h>

enum { LONGEST_JITTER_MS = 1000, LONGEST_SECONDS = 7 * 86400 };

bool settings_read(text_list *out, const arguments *given, uint64_t present_tick, error *err) {
    *out = arguments_list(given, "set");
    const char *typed = argument(given, "ticks");
    uint64_t seed = 0;
    uint64_t ticks = 0;
    if (!argument_count(given, "seed", 0, INT64_MAX, &seed, err) ||
        !argument_count(given, "ticks", 0, MAX_TICKS, &ticks, err))
        return false;
    if (argument(given, "seed"))
        arena_append(given->memory, out->items, out->count,
                     arena_format(given->memory, "seed=%" PRIu64, seed));
    if (typed)
        arena_append(given->memory, out->items, out->count,
                     arena_format(given->memory, "ticks=%" PRIu64,
                                  ticks + (*typed == '+' ? present_tick : 0)));
    return true;
}

bool scenario_request_read(scenario_request *self, const arguments *given, error *err) {
    *self = (scenario_request){given->operands.items[0], .knowledge_path = argument(given, "kb")};
    return settings_read(&self->settings, given, 0, err);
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
