/* `rewards`: what counts for an agent that is trained by reinforcement. */
#include "common/logic/parse.h"
#include "common/logic/substitution.h"
#include "scenario/reader.h"

static bool read_rewarded_verb(reader *self, const node *entry, Wits__Reward *out) {
    const node *done = node_get(entry, "do");
    const node *failed = node_get(entry, "fail");
    const node *word = done ? done : failed;
    if (done && failed)
        return node_fail(failed, self->err,
                         "a reward is for `do` or for `fail`; write two rewards");
    if (!word)
        return (!*out->type && !*out->name) ||
               node_fail(entry, self->err,
                         "`type` and `name` speak of an action's target; add `do: ACTION`");
    suggestion hint = {.typed = ""};
    if (!node_folded(self->memory, word, &hint.typed, self->err))
        return false;
    out->failed = failed != NULL;
    if (failed && text_equal(hint.typed, "any"))
        return true;
    out->verb = wire_text(hint.typed);
    /* An outside world may have verbs of its own. */
    if (names_find(&self->out->verbs, out->verb) != NONE || self->out->outside_world.command)
        return true;
    vec_each (known, &self->out->verbs.entries)
        suggestion_consider(&hint, known->text);
    node_explain(word, self->err, "unknown action \"%s\"", hint.typed);
    suggestion_explain(&hint, self->err, "define it under `actions`");
    return false;
}

static bool read_named(reader *self, const node *name, unsigned kinds, char **out) {
    if (name)
        *out = wire_text(name->text);
    return !name || resolve_one(self, name, kinds, &(entity){0});
}

static bool check_type(reader *self, const node *written, const char *type) {
    if (!written || self->out->outside_world.command)
        return true;
    suggestion hint = {.typed = type};
    vec_each (object, &self->out->objects) {
        if (text_equal(object->type, type))
            return true;
        suggestion_consider(&hint, object->type);
    }
    vec_each (made, &self->out->prototypes)
        if (text_equal(made->type, type))
            return true;
    node_explain(written, self->err, "no object has the type \"%s\"", type);
    suggestion_explain(&hint, self->err, "write it just as an object does");
    return false;
}

static bool read_condition(reader *self, const node *when, reward_query wanted) {
    if (self->out->outside_world.command)
        return node_fail(
            when, self->err,
            "only the built-in world judges a reward's `when`; use `do`, `enter` or `feel`");
    const char *text = "";
    if (!read_query(self, when, WORDS(SELF_VARIABLE), 1, &wanted.query) ||
        !check_known_to_world(self, when, &wanted.query) || !read_logic_text(self, when, &text))
        return false;
    /* The world finds all the agents for whom it holds at once, so the query itself must bind Self.
     */
    wanted.has_self = strstr(text, SELF_VARIABLE) != NULL;
    logic_fault fault;
    text = arena_format(self->memory, "%s%s",
                        wanted.has_self ? "inside(" SELF_VARIABLE ", _), " : "", text);
    if (!query_parse(&wanted.query, self->memory, &self->out->words, text, NULL, 0, &fault))
        return explain_fault(self, when, &fault);
    vec_push(&self->out->reward_queries, wanted);
    return tidy_rule(self, when, &vec_last(&self->out->reward_queries)->query, 0);
}

static bool read_reward(reader *self, const node *entry, Wits__Reward *out) {
    const double largest = 1e12;
    bool ends = false;
    bool shared = false;
    bool read =
        keys_check(KEYS_OF_REWARD, entry, self->err) &&
        node_number(node_get(entry, "gives"), -largest, largest, &out->gives, self->err) &&
        node_bool(node_get(entry, "ends"), &ends, self->err) &&
        node_bool(node_get(entry, "shared"), &shared, self->err) &&
        node_folded(self->memory, node_get(entry, "type"), (const char **)&out->type, self->err) &&
        read_named(self, node_get(entry, "name"), ANY_KIND, &out->name) &&
        read_named(self, node_get(entry, "enter"), KIND_BIT(A_PLACE), &out->place) &&
        read_told_sensations(self, node_get(entry, "feel"), &out->feels, &out->n_feels) &&
        read_rewarded_verb(self, entry, out) &&
        check_type(self, node_get(entry, "type"), out->type);
    out->ends = ends;
    out->shared = shared;
    if (node_get(entry, "when"))
        out->query = wire_text(node_get(entry, "when")->text);
    return read && (ends || node_require(entry, "gives", "1", &(const node *){NULL}, self->err));
}

bool read_rewards(reader *self, const node *entry, Wits__Profile *profile) {
    const node *rewards = node_get(entry, "rewards");
    uint32_t cohort = 0;
    while (rewards && self->out->cohorts.items[cohort].seats->profile != profile)
        cohort++;
    for (uint32_t i = 0; i < node_item_count(rewards); i++) {
        Wits__Reward *reward = wire_new(self->memory, reward);
        const node *when = node_get(node_item(rewards, i), "when");
        if (!read_reward(self, node_item(rewards, i), reward) ||
            (when && !read_condition(self, when, (reward_query){cohort, i})))
            return false;
        wire_append(self->memory, profile, rewards, reward);
    }
    return node_name(node_get(entry, "team"), (const char **)&profile->team, self->err);
}
