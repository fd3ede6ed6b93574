/* Opens a run to other hosts: makes its keys, and what the broker is told of them. */
#pragma once

#include "common/net/keys.h"
#include "runner/loading/loading.h"

enum { MAX_WORKERS = 10000 };

/* Each is named like its option of `wits run`. All zeroes is a run on this host alone. */
typedef struct {
    const char *listen, *key, *allow, *launcher, *hostfile;
    text_list launcher_words;
    uint64_t workers;
    double wait_seconds, patience_seconds;
} network_options;

/* How a launched worker gets the secret half of the launch key, and how it begins its errors. */
#define ENV_LAUNCH_KEY "WITS_LAUNCH_KEY"
#define LAUNCHED_WORKER_MARK "the worker that was launched on "

typedef struct {
    Wits__Network *wire;             /* NULL for a run on this host alone. */
    char broker_key[KEY_DIGITS + 1]; /* Public. Empty without encryption. */

    const char *launcher; /* NULL if people start the workers. */
    const char *hostfile;
    text_list hosts;
    text_list launcher_words; /* Borrowed. */
    key_pair launch_key;
} network_setup;

bool network_prepare(network_setup *self, const network_options *given,
                     const loaded_scenario *loaded, arena *memory, error *err);
void network_free(network_setup *self);

/* How another host reaches an endpoint that the broker listens on. */
const char *network_address(arena *memory, const char *listening);

/* host_file.c: adds each host once. */
bool host_file_read(const char *path, arena *memory, text_list *hosts, error *err);

/* allowed.c: adds the passes of a file of allowed keys. */
bool allowed_keys_read(const char *path, const scenario_spec *scenario, arena *memory,
                       Wits__Network *network, error *err);
/* The one with this key, which is added if there is none. */
Wits__Pass *pass_for(arena *memory, Wits__Network *network, const uint8_t key[KEY_BYTES]);
