/* What makes an object smart: `sensations`, `ranges`, `states` and `state`. */
#include "scenario/reader.h"

enum { MAX_STATES = 64 };

uint32_t nature_find_state(const nature *self, const char *name) {
    for (uint32_t i = 0; i < self->state_count; i++)
        if (self->states[i].name && text_equal(self->states[i].name, name))
            return i;
    return NONE;
}

static bool read_state_name(reader *self, const nature *owner, const node *name, uint32_t *out) {
    const char *text = NULL;
    if (!node_folded(self->memory, name, &text, self->err))
        return false;
    if (!text || (*out = nature_find_state(owner, text)) != NONE)
        return true;
    suggestion hint = {.typed = text};
    for (uint32_t i = 0; i < owner->state_count && owner->states[i].name; i++)
        suggestion_consider(&hint, owner->states[i].name);
    node_explain(name, self->err, "this object has no state \"%s\"", text);
    suggestion_explain(&hint, self->err, "add it under `states`");
    return false;
}

static passive_sense find_passive(reader *self, const node *key) {
    return passive_sense_named(text_folded(&self->scratch, key->text));
}

static response *response_to(reader *self, object_state *state, uint32_t verb) {
    for (size_t i = 0; i < state->response_count; i++)
        if (state->responses[i].verb == verb)
            return &state->responses[i];
    arena_append(self->memory, state->responses, state->response_count,
                 (response){verb, .next_state = NONE});
    return &state->responses[state->response_count - 1];
}

/* Tokens that stand alone are on a stream that is named after their action. */
static const node *with_streams(reader *self, const node *action, const node *given) {
    if (!given || given->kind == NODE_MAP || node_is_empty(given))
        return given;
    return tree_with(self->memory, &(node){NODE_MAP, .text = ""}, action->text, given);
}

/* `usual` holds the object's own sensations, on which a state's are laid stream by stream. */
static bool read_by_action(reader *self, const node *actions, const node *usual,
                           object_state *out) {
    if (!node_check_map(actions, "sensations by action", self->err))
        return false;
    for (size_t i = 0; actions && i < actions->count; i++) {
        const node *action = actions->keys[i];
        const node *given = with_streams(self, action, actions->values[i]);
        const node *under = with_streams(self, action, node_get(usual, action->text));
        if (under && given->count > 0)
            given = tree_merge(self->memory, under, given);
        passive_sense sense = find_passive(self, action);
        uint32_t verb = NONE;
        if ((sense == PASSIVE_SENSES && !read_verb(self, action, &verb)) ||
            !read_given_sensations(self, given,
                                   verb == NONE ? &out->passive[sense]
                                                : &response_to(self, out, verb)->gives))
            return false;
    }
    return true;
}

static bool read_transitions(reader *self, const node *entry, const nature *owner,
                             object_state *out) {
    const node *on = node_get(entry, "on");
    const node *after = node_get(entry, "after");
    const node *becomes = node_get(entry, "becomes");
    if (!node_check_map(on, "the next state by action", self->err) ||
        (after && !node_require(entry, "becomes", "STATE", &becomes, self->err)) ||
        (becomes && !node_require(entry, "after", "TICKS", &after, self->err)))
        return false;
    for (size_t i = 0; on && i < on->count; i++) {
        uint32_t verb;
        if (!read_verb(self, on->keys[i], &verb) ||
            !read_state_name(self, owner, on->values[i], &response_to(self, out, verb)->next_state))
            return false;
    }
    return read_ticks(self, after, 1, MAX_TICKS, &out->lasts) &&
           read_state_name(self, owner, becomes, &out->becomes);
}

static bool name_states(reader *self, const node *states, nature *out) {
    if (!node_check_map(states, "states by name", self->err))
        return false;
    if (states && states->count > MAX_STATES)
        return node_fail(states, self->err, "an object has at most %d states; remove some",
                         MAX_STATES);
    out->states = arena_new(self->memory, states ? states->count + 1 : 1, sizeof *out->states);
    for (size_t i = 0; states && i < states->count; i++) {
        const char *name = "";
        if (!node_folded(self->memory, states->keys[i], &name, self->err))
            return false;
        if (nature_find_state(out, name) != NONE)
            return node_fail(states->keys[i], self->err,
                             "duplicate state \"%s\", in another spelling; remove one", name);
        out->states[out->state_count++].name = name;
        names_add(&self->out->attributes, STATE_ATTRIBUTE);
    }
    out->state_count = MAX(out->state_count, 1);
    return true;
}

static bool read_states(reader *self, const node *entry, nature *out) {
    const node *states = node_get(entry, "states");
    const node *usual = node_get(entry, "sensations");
    if (!name_states(self, states, out))
        return false;
    for (uint32_t i = 0; i < out->state_count; i++) {
        object_state *state = &out->states[i];
        const node *own = state->name ? states->values[i] : NULL;
        if (!keys_check(KEYS_OF_STATE, own, self->err) ||
            !read_by_action(self, usual, NULL, state) ||
            !read_by_action(self, node_get(own, "sensations"), usual, state) ||
            !node_folded(self->memory, node_get(own, "color"), &state->color, self->err) ||
            !read_transitions(self, own, out, state))
            return false;
    }
    return read_state_name(self, out, node_get(entry, "state"), &out->first_state);
}

static bool read_ranges(reader *self, const node *ranges, nature *out) {
    memcpy(out->ranges, self->out->settings.ranges, sizeof out->ranges);
    if (!node_check_map(ranges, "metres by action", self->err))
        return false;
    for (size_t i = 0; ranges && i < ranges->count; i++) {
        passive_sense sense = find_passive(self, ranges->keys[i]);
        action_range own = {0};
        if (sense < PASSIVE_SENSES) {
            if (!read_length(self, ranges->values[i], 0, &out->ranges[sense]))
                return false;
            continue;
        }
        if (!read_verb(self, ranges->keys[i], &own.verb) ||
            !read_length(self, ranges->values[i], METRE / 100, &own.reach))
            return false;
        arena_append(self->memory, out->reaches, out->reach_count, own);
    }
    return true;
}

/* Objects of one type share these very nodes, so each nature is read once. */
bool read_nature(reader *self, const node *entry, const nature **out) {
    const node *parts[] = {node_get(entry, "sensations"), node_get(entry, "states"),
                           node_get(entry, "ranges"), node_get(entry, "state")};
    if (!parts[0] && !parts[1] && !parts[2] && !parts[3])
        return true;
    uint32_t id = names_add_bytes(&self->nature_keys, (const void *)parts, sizeof parts);
    if (id == self->natures.count) {
        nature *read = arena_new(self->memory, 1, sizeof *read);
        vec_push(&self->natures, read);
        if (!read_states(self, entry, read) || !read_ranges(self, node_get(entry, "ranges"), read))
            return false;
    }
    *out = self->natures.items[id];
    return true;
}

bool read_natures(reader *self) {
    vec_each (defaults, &self->type_defaults)
        if (!read_nature(self, *defaults, &(const nature *){NULL}))
            return false;
    vec_each (object, &self->out->objects)
        if (!read_nature(self, object->properties, &object->smart))
            return false;
    return true;
}

/* An effect on a variable can be checked only when it happens. */
bool check_state_change(reader *self, const effect *what, const node *entry) {
    entity subject = what->subject.variable == NONE
                         ? scenario_find(self->out, what->subject.value.atom)
                         : (entity){0};
    const nature *smart =
        subject.kind == AN_OBJECT ? self->out->objects.items[subject.index].smart : NULL;
    return !smart || !smart->states[0].name ||
           read_state_name(self, smart, node_get(node_get(entry, "to"), STATE_ATTRIBUTE),
                           &(uint32_t){0});
}
