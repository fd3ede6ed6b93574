/* `body`: the rules by which sensations give rise to feelings. */
#include "scenario/reader.h"

enum { MAX_BODY_RULES = 256 };

static bool read_rule(reader *self, const node *entry, body_rule *out) {
    const node *feel;
    out->source = entry;
    return keys_check(KEYS_OF_FEELING, entry, self->err) &&
           node_require(entry, "feel", "{STREAM: TOKEN}", &feel, self->err) &&
           read_sensations(self, node_get(entry, "when"), &out->when) &&
           read_sensations(self, node_get(entry, "unless"), &out->unless) &&
           read_given_sensations(self, feel, &out->feel) &&
           keys_fill(self, KEYS_OF_FEELING, entry, out);
}

static bool is_any_pending(const sensation_set *read, const uint32_t *givers) {
    vec_each (id, read)
        if (givers[*id] > 0)
            return true;
    return false;
}

/* So that the order in the file means nothing. A delayed rule's feelings are settled before the
 * tick begins, so it waits for no other. */
static bool put_in_order(reader *self, body_plan *rules) {
    uint32_t *givers = arena_new(&self->scratch, self->out->sensations.count, sizeof *givers);
    vec_each (each, rules) {
        vec_each (id, &each->feel)
            givers[*id]++;
    }
    for (size_t placed = 0; placed < rules->count; placed++) {
        body_rule *ready = &rules->items[placed];
        while (ready <= vec_last(rules) && ready->delay == 0 &&
               (is_any_pending(&ready->when, givers) || is_any_pending(&ready->unless, givers)))
            ready++;
        if (ready > vec_last(rules))
            return node_fail(rules->items[placed].source, self->err,
                             "this rule depends on feelings that depend on themselves; give one "
                             "rule in that circle a `delay`");
        body_rule next = *ready;
        *ready = rules->items[placed];
        rules->items[placed] = next;
        vec_each (id, &next.feel)
            givers[*id]--;
    }
    return true;
}

bool read_body(reader *self, const node *rules, body_plan *out) {
    size_t count = node_item_count(rules);
    if (count > MAX_BODY_RULES)
        return node_fail(rules, self->err, "a body has at most %d rules; remove some",
                         MAX_BODY_RULES);
    *out = (body_plan){arena_new(self->memory, count, sizeof *out->items), count};
    for (size_t i = 0; i < count; i++)
        if (!read_rule(self, node_item(rules, i), &out->items[i]))
            return false;
    return put_in_order(self, out);
}
