/* The steps of a job. Any task can be one. */
#include "common/base/limits.h"
#include "common/logic/parse.h"
#include "common/wire/wire.h"
#include "scenario/reader.h"

bool read_argument(reader *self, const node *name, unsigned kinds, char **out) {
    if (!name)
        return true;
    *out = wire_text(name->text);
    if ((text_equal(name->text, "it") && self->within.has_got) ||
        scenario_may_make(self->out, name->text))
        return true;
    return read_operand(self, name, &self->within.variables, kinds, &(operand){0});
}

static bool explain_unknown_verb(reader *self, const node *word, const char *verb, bool is_task) {
    suggestion hint = {.typed = verb};
    for (const char *const *other = WORDS("get", "mail", "ask", "in every", "for each"); *other;
         other++)
        suggestion_consider(&hint, *other);
    for (const task_kind *kind = task_kinds; kind->key; kind++)
        suggestion_consider(&hint, kind->key);
    vec_each (known, &self->out->verbs.entries)
        suggestion_consider(&hint, known->text);
    node_explain(word, self->err, "unknown %s \"%s\"", is_task ? "task" : "step", verb);
    suggestion_explain(
        &hint, self->err,
        is_task ? "use achieve, find, fetch, visit, explore, wander, idle, play, teach, request, "
                  "`for each` or an action"
                : "use get, mail, ask, a task or an action, or define it under `actions`");
    return false;
}

/* The key that names the step: the first that is not one of its options. */
static const node *find_verb(const node *entry) {
    static const char *const options[] = {"in", "on", "to", "with", "topic", "along"};
    for (size_t i = 0; entry->kind == NODE_MAP && i < entry->count; i++) {
        bool is_option = node_get(entry, "get") && node_key_index(entry, "count") == i;
        for (size_t k = 0; k < COUNT_OF(options); k++)
            is_option |= node_key_index(entry, options[k]) == i;
        if (!is_option)
            return entry->keys[i];
    }
    return entry;
}

static bool read_message_step(reader *self, const node *entry, const node *text, Wits__Step *step) {
    error *err = self->err;
    const node *to = node_get(entry, "to");
    const node *topic = node_get(entry, "topic");
    const node *along = node_get(entry, "along");
    bool is_mail = text_equal(step->verb, "mail");
    if (!node_check_keys(entry, "a step",
                         is_mail ? KEYS("mail", "to", "topic", "along") : KEYS(step->verb, "to"),
                         err) ||
        !(text_equal(step->verb, "ask")
              ? node_folded(self->memory, text, (const char **)&step->text, err)
              : node_text(text, (const char **)&step->text, err)) ||
        !read_argument(self, to, KIND_BIT(AN_AGENT), &step->target) ||
        !node_name(topic, (const char **)&step->other, err))
        return false;
    if (strlen(step->text) > MAX_MESSAGE_BYTES - KIB)
        return node_fail(text, err, "a text has at most %zu KiB; split it",
                         MAX_MESSAGE_BYTES / KIB - 1);
    if (is_mail && (to != NULL) + (topic != NULL) + (along != NULL) != 1)
        return node_fail(
            entry, err,
            "mail needs one address; add either `to: AGENT`, `topic: NAME` or `along: NETWORK`");
    if (along)
        step->along = text_joined(self->memory, text_folded(self->memory, along->text));
    return !along || self->is_worldless || find_network(self, entry, along, &(uint32_t){0});
}

static const verb_spec *verb_numbered(uint32_t verb) {
    return verb < built_in_verb_count ? &built_in_verbs[verb] : &defined_action;
}

static bool read_any_of_type(reader *self, const node *choice, Wits__Step *step) {
    const node *type;
    if (!keys_check(KEYS_OF_ANY, choice, self->err) ||
        !node_require(choice, "any", "TYPE", &type, self->err))
        return false;
    vec_push(&self->out->sought_types, type);
    return node_folded(self->memory, type, (const char **)&step->target, self->err);
}

static bool read_action_step(reader *self, const node *entry, const node *target, uint32_t number,
                             Wits__Step *step) {
    error *err = self->err;
    const verb_spec *verb = verb_numbered(number);
    bool may_be_on_top = verb->second && text_equal(verb->second, "in");
    if (!node_check_keys(entry, "a step",
                         KEYS(step->verb, verb->second, may_be_on_top ? "on" : NULL), err))
        return false;
    if (number == VERB_WAIT)
        return read_ticks32(self, target, 1, &step->ticks);
    step->target_is_group = number == VERB_GO && target->kind == NODE_MAP;
    if (step->target_is_group)
        return read_any(self, target, KIND_BIT(A_PLACE), &(named_entities){0}) &&
               node_text(node_get(target, "any"), (const char **)&step->target, err);
    step->target_is_type = verb->targets && target && target->kind == NODE_MAP;
    const node *other = verb->second ? node_get(entry, verb->second) : NULL;
    step->on_top = node_get(entry, "on") != NULL;
    if (step->on_top && other)
        return node_fail(other, err, "an object goes either `in` or `on` something; remove one");
    if (verb->others == KIND_BIT(AN_AGENT) &&
        !node_require(entry, verb->second, "AGENT", &other, err))
        return false;
    if (!verb->targets)
        return !target ||
               node_fail(target, err,
                         "`%s` covers the agent's own place; write it alone, after a `go`",
                         step->verb);
    bool read =
        (step->target_is_type ? read_any_of_type(self, target, step)
                              : read_argument(self, target, verb->targets, &step->target)) &&
        read_argument(self, step->on_top ? node_get(entry, "on") : other,
                      step->on_top ? KIND_BIT(AN_OBJECT) : verb->others, &step->other);
    entity_kind named =
        step->target_is_type ? NOWHERE : scenario_find(self->out, step->target).kind;
    step->target_is_place = named == A_PLACE;
    step->target_is_agent = named == AN_AGENT;
    step->other_is_place = scenario_find(self->out, step->other).kind == A_PLACE;
    return read;
}

static bool read_plain_step(reader *self, const node *entry, bool is_task, Wits__Step *step) {
    const node *word = find_verb(entry);
    if (!node_folded(self->memory, word, (const char **)&step->verb, self->err))
        return false;
    uint32_t verb = names_find(&self->out->verbs, step->verb);
    bool is_get = text_equal(step->verb, "get");
    bool is_message =
        verb == VERB_SAY || text_equal(step->verb, "ask") || text_equal(step->verb, "mail");
    if (verb == NONE && !is_get && !is_message)
        return explain_unknown_verb(self, word, step->verb, is_task);
    const node *target = node_get(entry, word->text);
    bool stands_alone =
        !is_get && !is_message && (verb >= built_in_verb_count || !verb_numbered(verb)->targets);
    if (!target && !stands_alone)
        return node_fail(word, self->err, "`%s` needs something after it; write `%s: ...`",
                         step->verb, step->verb);
    if (entry->kind == NODE_SCALAR)
        return true;
    if (is_message)
        return read_message_step(self, entry, target, step);
    if (!is_get)
        return read_action_step(self, entry, target, verb, step);
    self->within.has_got = true;
    return node_check_keys(entry, "a step", KEYS("get", "count"), self->err) &&
           node_count32(node_get(entry, "count"), 1, MAX_OBJECTS_IN_A_PLACE, &step->count,
                        self->err) &&
           node_folded(self->memory, target, (const char **)&step->target, self->err);
}

static const char *step_title(arena *memory, const Wits__Step *step) {
    if (step->ticks)
        return arena_format(memory, "%s %u", step->verb, step->ticks);
    if (step->count > 1)
        return arena_format(memory, "%s %u of %s", step->verb, step->count, step->target);
    return *step->target && !*step->text
               ? arena_format(memory, "%s %s%s", step->verb, step->target_is_type ? "any " : "",
                              step->target)
               : step->verb;
}

/* A scenario's own action may have taken the name. */
static const task_kind *kind_named(reader *self, const node *word) {
    const task_kind *kind = task_kind_find(word->text);
    return kind && names_find(&self->out->verbs, kind->key) == NONE ? kind : NULL;
}

const task_kind *task_kind_of(reader *self, const node *entry) {
    static const task_kind job = {"do", read_job, WITS__TASK__KIND_JOB};
    const task_kind *kind = kind_named(self, find_verb(entry));
    for (size_t i = 0; !kind && entry->kind == NODE_MAP && i < entry->count; i++)
        kind = kind_named(self, entry->keys[i]);
    bool is_a_job =
        node_get(entry, "do") || node_get(entry, "in every") || node_get(entry, "for each");
    return kind ? kind : is_a_job ? &job : NULL;
}

static Wits__Step *add_step(reader *self, Wits__Task *task) {
    if (task->kind_case != WITS__TASK__KIND_JOB) {
        task->kind_case = WITS__TASK__KIND_JOB;
        task->job = wire_new(self->memory, job);
    }
    wire_append(self->memory, task->job, steps, wire_new(self->memory, step));
    return task->job->steps[task->job->n_steps - 1];
}

bool read_lone_step(reader *self, const node *entry, Wits__Task *task) {
    Wits__Step *step = add_step(self, task);
    if (!read_plain_step(self, entry, true, step))
        return false;
    task->title = wire_text(step_title(self->memory, step));
    return true;
}

bool read_steps(reader *self, const node *steps, Wits__Task *task) {
    enum { MOST_STEPS_IN_A_TITLE = 4 };
    if (node_item_count(steps) == 0)
        return node_fail(steps, self->err, "a job needs a step; add one");
    const char *all = "";
    bool has_tasks = false;
    for (size_t i = 0; i < node_item_count(steps); i++) {
        const node *entry = node_item(steps, i);
        Wits__Step *step = add_step(self, task);
        const Wits__Task *inner = NULL;
        if (task_kind_of(self, entry) ? !(inner = read_inner_task(self, entry, &step->task))
                                      : !read_plain_step(self, entry, false, step))
            return false;
        for (size_t k = 0; inner && k < inner->n_concepts; k++)
            wire_append(self->memory, task, concepts, inner->concepts[k]);
        if (i <= MOST_STEPS_IN_A_TITLE)
            all = arena_format(self->memory, "%s%s%s", all, i ? ", " : "",
                               i == MOST_STEPS_IN_A_TITLE ? "and more"
                               : inner                    ? inner->title
                                                          : step_title(self->memory, step));
        has_tasks |= inner != NULL;
        task->title = step->verb;
    }
    /* Plain steps lead up to the last, which names the job. */
    task->title = has_tasks ? wire_text(all) : task->title;
    return true;
}
