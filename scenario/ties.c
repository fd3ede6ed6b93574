/* `ties`: the networks among agents. The world draws those that depend on the seed. */
#include "scenario/reader.h"

enum { MAX_NETWORKS = 100 };

bool find_network(reader *self, const node *entry, const node *name, uint32_t *out) {
    const scenario_spec *scenario = self->out;
    suggestion hint = {.typed = ""};
    *out = 0;
    if (!name && scenario->networks.count == 1)
        return true;
    if ((!name && !node_require(entry, "by", "NETWORK", &name, self->err)) ||
        !node_folded(&self->scratch, name, &hint.typed, self->err))
        return false;
    hint.typed = text_joined(&self->scratch, hint.typed);
    for (; *out < scenario->networks.count; ++*out) {
        if (text_equal(scenario->networks.items[*out].name, hint.typed))
            return true;
        suggestion_consider(&hint, scenario->networks.items[*out].name);
    }
    node_explain(name, self->err, "there is no network \"%s\"", hint.typed);
    suggestion_explain(&hint, self->err, "add it under `ties`");
    return false;
}

static bool read_members(reader *self, const node *among, network_spec *out) {
    bool *is_member = arena_new(&self->scratch, self->out->agents.count, sizeof *is_member);
    for (size_t i = 0; i < node_item_count(among); i++) {
        named_entities found;
        if (!reader_resolve(self, node_item(among, i), KIND_BIT(AN_AGENT), &found))
            return false;
        for (uint32_t agent = found.first.index; agent < found.first.index + found.count; agent++) {
            if (is_member[agent])
                return node_fail(node_item(among, i), self->err, "%s is listed twice; remove one",
                                 self->out->agents.items[agent].name);
            is_member[agent] = true;
            vec_push(&out->members, agent);
        }
    }
    return true;
}

static bool check_degree(reader *self, const node *entry, const network_spec *network) {
    const node *given = node_get(entry, network->shape == TIES_SCALE_FREE ? "links" : "neighbours");
    uint32_t degree = network->neighbours + network->links;
    if (!given)
        return node_require(entry, network->shape == TIES_SCALE_FREE ? "links" : "neighbours", "4",
                            &given, self->err);
    if (network->shape == TIES_SMALL_WORLD && degree % 2 != 0)
        return node_fail(given, self->err,
                         "each starts with as many neighbours on one side of the ring as on the "
                         "other; write an even number");
    return network->members.count == 0 || degree < network->members.count ||
           node_fail(
               given, self->err,
               "among %u agents, each has at most %u others; lower this, or raise their count",
               network->members.count, network->members.count - 1);
}

static bool read_shape(reader *self, const node *entry, network_spec *out) {
    const char *const *keys = KEYS("edges", "random", "small world", "scale free");
    const key_table *tables[] = {NULL, KEYS_OF_RANDOM, KEYS_OF_RING, KEYS_OF_HUBS};
    const node *chosen = NULL;
    for (unsigned shape = 0; keys[shape]; shape++) {
        const node *given = node_get(entry, keys[shape]);
        if (given && (chosen || node_get(entry, "from")))
            return node_fail(given, self->err,
                             "a network has one of `from`, `edges`, `random`, `small world` and "
                             "`scale free`; remove the others");
        if (given)
            out->shape = shape;
        chosen = given ? given : chosen;
    }
    if (!chosen && node_get(entry, "from"))
        return node_fail(node_get(entry, "from"), self->err,
                         "`from` names one file of edges; write its path here");
    if (!chosen)
        return true;
    if (!node_require(entry, "among", "ENTRY", &(const node *){NULL}, self->err))
        return false;
    if (out->shape == TIES_LISTED)
        return read_edge_list(self, chosen, out);
    return keys_check(tables[out->shape], chosen, self->err) &&
           keys_fill(self, tables[out->shape], chosen, out) && check_degree(self, chosen, out);
}

static bool read_network(reader *self, const node *key, const node *entry) {
    uint32_t known = names_count(&self->out->attributes);
    vec_push(&self->out->networks, (network_spec){0});
    network_spec *out = vec_last(&self->out->networks);
    if (!read_attribute_name(self, key, &out->name) ||
        !keys_check(KEYS_OF_NETWORK, entry, self->err))
        return false;
    if (names_count(&self->out->attributes) == known)
        return node_fail(key, self->err,
                         "\"%s\" is an attribute or a network already; give this one another name",
                         out->name);
    if (!read_members(self, node_get(entry, "among"), out) || !read_shape(self, entry, out))
        return false;
    self->ties_made +=
        out->listed.count / 2 + out->members.count * (out->neighbours + 2 * (size_t)out->links) / 2;
    return (self->ties_made <= MAX_TIES && self->out->networks.count <= MAX_NETWORKS) ||
           node_fail(
               key, self->err,
               "a scenario has at most %d ties, in at most %d networks; make this one smaller",
               MAX_TIES, MAX_NETWORKS);
}

bool read_networks(reader *self, const node *ties) {
    if (!node_check_map(ties, "networks by name", self->err))
        return false;
    for (size_t i = 0; ties && i < ties->count; i++)
        if (!read_network(self, ties->keys[i], ties->values[i]))
            return false;
    return true;
}
