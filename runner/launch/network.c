#include "runner/launch/network.h"

#include <unistd.h>

#include "broker/sockets/router.h"
#include "common/base/text.h"
#include "common/wire/wire.h"

enum { DEFAULT_WAIT_SECONDS = 60, DEFAULT_PATIENCE_SECONDS = 10 };

static bool read_launcher(network_setup *self, const network_options *given, arena *memory,
                          uint64_t *workers, error *err) {
    if (!text_is_among(self->launcher, WORDS("mpirun", "srun")))
        return fail(err, "there is no launcher \"%s\"; write --launcher mpirun or --launcher srun",
                    self->launcher);
    self->launcher_words = given->launcher_words;
    self->hostfile = given->hostfile;
    program_spec program = {(const char *[]){self->launcher, NULL}, ".",
                            .source = &(node){.file = "--launcher"}};
    if (!check_program(memory, &program, err) ||
        (self->hostfile && !host_file_read(self->hostfile, memory, &self->hosts, err)) ||
        !key_pair_make(&self->launch_key, err))
        return false;
    const char *allocated = getenv("SLURM_JOB_NUM_NODES");
    *workers = MAX(1, self->hostfile ? self->hosts.count
                      : allocated    ? strtoull(allocated, NULL, 10)
                                     : 1);
    self->wire->launcher = wire_text(self->launcher);
    return true;
}

/* The broker fills in each launched worker's key as it comes. */
static void issue_blank_passes(network_setup *self, arena *memory) {
    pass_for(memory, self->wire, self->launch_key.public_key)->enrols = true;
    for (uint32_t i = 0; i < self->wire->workers; i++) {
        Wits__Pass *blank = wire_new(memory, pass);
        blank->worker = true;
        wire_append(memory, self->wire, passes, blank);
    }
}

static bool read_keys(network_setup *self, const network_options *given,
                      const scenario_spec *scenario, arena *memory, error *err) {
    const char *path = given->key;
    const char *allowed = given->allow;
    if (!path && !self->launcher)
        return true;
    key_pair own;
    if (!(path ? key_pair_read(path, &own, err) : key_pair_make(&own, err)) ||
        (allowed && !allowed_keys_read(allowed, scenario, memory, self->wire, err)))
        return false;
    key_to_hex(own.public_key, self->broker_key);
    self->wire->secret_key = wire_bytes(slice_copy(memory, own.secret_key, KEY_BYTES));
    if (self->launcher)
        issue_blank_passes(self, memory);
    bool admits_workers = false;
    for (size_t i = 0; i < self->wire->n_passes; i++)
        admits_workers |= self->wire->passes[i]->worker;
    return admits_workers || self->wire->workers == 0 ||
           fail(err, "%s lists no worker, so none could come; write `workers: [KEY]`", allowed);
}

bool network_prepare(network_setup *self, const network_options *given,
                     const loaded_scenario *loaded, arena *memory, error *err) {
    *self = (network_setup){.launcher = given->launcher};
    const char *endpoint = given->listen;
    if (!endpoint && !self->launcher)
        return true;
    self->wire = wire_new(memory, network);
    uint64_t workers = 0;
    if (self->launcher && !read_launcher(self, given, memory, &workers, err))
        return false;
    workers = given->workers ? given->workers : workers;
    double wait = given->wait_seconds > 0 ? given->wait_seconds : DEFAULT_WAIT_SECONDS;
    double patience =
        given->patience_seconds > 0 ? given->patience_seconds : DEFAULT_PATIENCE_SECONDS;
    self->wire->endpoint = wire_text(endpoint ? endpoint : "tcp://*:*");
    self->wire->workers = (uint32_t)workers;
    self->wire->arrival_ms = (uint32_t)(wait * 1000);
    self->wire->patience_ms = (uint32_t)(patience * 1000);
    self->wire->knowledge_hash = knowledge_hash(&loaded->knowledge, memory);
    return read_keys(self, given, loaded->scenario, memory, err) &&
           router_try_endpoint(self->wire->endpoint, *self->broker_key != '\0', err);
}

void network_free(network_setup *self) {
    vec_free(&self->hosts);
}

const char *network_address(arena *memory, const char *listening) {
    char host[256] = "";
    const char *port = strrchr(listening, ':');
    const char *place = arena_text_part(memory, listening, port ? (size_t)(port - listening) : 0);
    if (!text_is_among(place, WORDS("tcp://0.0.0.0", "tcp://[::]")) ||
        gethostname(host, sizeof host - 1) != 0)
        return listening;
    return arena_format(memory, "tcp://%s%s", host, port);
}
