/* The options that open a run to other hosts, and what the broker is told of them. */
#pragma once

#include "cli/loading/loading.h"
#include "common/keys.h"

#define KEY_OPTIONS \
    {"key", "FILE", "Encrypt with this key pair, from `wits keygen`."}, { \
        "allow", "FILE", "The public keys that may connect, and as what." \
    }

#define NETWORK_OPTIONS \
    {"listen", "ENDPOINT", "Listen for workers and open seats, as in tcp://*:7000."}, \
        {"workers", "N", "Run the agents on N workers."}, KEY_OPTIONS, \
        {"launcher", "NAME", "Start the workers with mpirun or srun."}, \
        {"hostfile", "FILE", "The hosts to start them on, one a line."}, \
        {"launcher-option", "WORD", "Pass this on to the launcher. May be repeated."}, \
        {"wait", "SECONDS", "How long workers may take to come (60)."}, { \
        "patience", "SECONDS", "How long a worker may be silent before it counts as lost (10)." \
    }

/* How a launched worker gets the secret half of the launch key, and how it begins its errors. */
#define ENV_LAUNCH_KEY "WITS_LAUNCH_KEY"
#define LAUNCHED_WORKER_MARK "the worker that was launched on "

typedef struct {
    Wits__Network *wire;             /* NULL for a run on this host alone. */
    char broker_key[KEY_DIGITS + 1]; /* Public. Empty without encryption. */

    const char *launcher; /* NULL if people start the workers. */
    const char *hostfile;
    text_list hosts, launcher_words;
    key_pair launch_key;
} network_setup;

bool network_read(network_setup *self, const arguments *given, const loaded_scenario *loaded,
                  arena *memory, error *err);
void network_free(network_setup *self);

/* How another host reaches an endpoint that the broker listens on. */
const char *network_address(arena *memory, const char *listening);

/* host_file.c: adds each host once. */
bool host_file_read(const char *path, arena *memory, text_list *hosts, error *err);

/* allowed.c: adds the passes of a file of allowed keys. */
bool allowed_keys_read(const char *path, const scenario *plan, arena *memory,
                       Wits__Network *network, error *err);
/* The one with this key, which is added if there is none. */
Wits__Pass *pass_for(arena *memory, Wits__Network *network, const uint8_t key[KEY_BYTES]);
