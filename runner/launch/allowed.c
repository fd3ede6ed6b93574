/* The file of public keys that may connect to a run. docs/clusters.md describes it. */
#include "common/base/text.h"
#include "common/wire/wire.h"
#include "common/yaml/read.h"
#include "runner/launch/network.h"

enum { FORMAT_VERSION = 1 };

typedef struct {
    const scenario_spec *scenario;
    arena *memory;
    Wits__Network *network;
    error *err;
} list_reader;

Wits__Pass *pass_for(arena *memory, Wits__Network *network, const uint8_t key[KEY_BYTES]) {
    for (size_t i = 0; i < network->n_passes; i++)
        if (memcmp(network->passes[i]->key.data, key, KEY_BYTES) == 0)
            return network->passes[i];
    Wits__Pass *pass = wire_new(memory, pass);
    pass->key = wire_bytes(slice_copy(memory, key, KEY_BYTES));
    wire_append(memory, network, passes, pass);
    return pass;
}

static Wits__Pass *read_key(const list_reader *self, const node *given) {
    const char *text = "";
    uint8_t key[KEY_BYTES];
    error cause;
    if (!node_text(given, &text, self->err))
        return NULL;
    if (key_from_hex(text, key, &cause))
        return pass_for(self->memory, self->network, key);
    node_explain(given, self->err, "%s", cause.message);
    return NULL;
}

static bool find_seats(const list_reader *self, const node *name, named_entities *found) {
    uint32_t index = names_find(&self->scenario->names, text_composed(self->memory, name->text));
    if (index != NONE && self->scenario->named.items[index].first.kind == AN_AGENT) {
        *found = self->scenario->named.items[index];
        return true;
    }
    suggestion hint = {.typed = name->text};
    vec_each (agent, &self->scenario->agents)
        suggestion_consider(&hint, agent->name);
    node_explain(name, self->err, "the scenario has no agent named \"%s\"", name->text);
    suggestion_explain(&hint, self->err, "name an agent, or an entry with a count");
    return false;
}

static bool read_seat(const list_reader *self, const node *name, const node *keys) {
    named_entities found;
    if (!find_seats(self, name, &found))
        return false;
    for (size_t i = 0; i < node_item_count(keys); i++) {
        Wits__Pass *pass = read_key(self, node_item(keys, i));
        if (!pass)
            return false;
        for (uint32_t k = 0; k < found.count; k++)
            wire_append(self->memory, pass, agents, found.first.index + k);
    }
    return true;
}

static bool read_role(const list_reader *self, const node *keys, bool of_world) {
    for (size_t i = 0; i < node_item_count(keys); i++) {
        Wits__Pass *pass = read_key(self, node_item(keys, i));
        if (!pass)
            return false;
        *(of_world ? &pass->world : &pass->worker) = true;
    }
    return true;
}

static void put_in_order(Wits__Pass *pass) {
    memory_sort(pass->agents, pass->n_agents, sizeof *pass->agents, compare_ids);
    size_t kept = 0;
    for (size_t i = 0; i < pass->n_agents; i++)
        if (kept == 0 || pass->agents[kept - 1] != pass->agents[i])
            pass->agents[kept++] = pass->agents[i];
    pass->n_agents = kept;
}

bool allowed_keys_read(const char *path, const scenario_spec *scenario, arena *memory,
                       Wits__Network *network, error *err) {
    list_reader self = {scenario, memory, network, err};
    const node *root = tree_load(memory, path, err);
    if (!root ||
        !node_check_keys(root, "a list of allowed keys",
                         (const char *[]){"format", "workers", "world", "seats", NULL}, err))
        return false;
    const node *seats = node_get(root, "seats");
    bool read =
        node_count(node_get(root, "format"), FORMAT_VERSION, FORMAT_VERSION, &(uint64_t){0}, err) &&
        read_role(&self, node_get(root, "workers"), false) &&
        read_role(&self, node_get(root, "world"), true) &&
        node_check_map(seats, "a key for each agent", err);
    for (size_t i = 0; read && seats && i < seats->count; i++)
        read = read_seat(&self, seats->keys[i], seats->values[i]);
    for (size_t i = 0; i < network->n_passes; i++)
        put_in_order(network->passes[i]);
    return read &&
           (network->n_passes > 0 || fail(err, "%s lists no key; write `workers: [KEY]`", path));
}
