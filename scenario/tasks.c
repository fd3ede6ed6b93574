/* `tasks`: what an agent is asked to do. Any step of a job can also stand as a task. */
#include "common/base/limits.h"
#include "common/logic/parse.h"
#include "scenario/reader.h"

typedef struct {
    reader *sections;
    const rule *query; /* NULL if the job has none. */
    bool has_got;      /* Whether `it` stands for anything yet. */
} step_reader;

static bool read_argument(step_reader *self, const node *name, unsigned kinds, char **out) {
    if (!name)
        return true;
    *out = wire_text(name->text);
    if ((text_equal(name->text, "it") && self->has_got) ||
        scenario_may_make(self->sections->out, name->text))
        return true;
    return read_operand(self->sections, name, self->query, kinds, &(operand){0});
}

static bool explain_unknown_verb(reader *self, const node *word, const char *verb, bool is_task) {
    suggestion hint = {.typed = verb};
    const char *const *others =
        is_task ? WORDS("get", "mail", "ask", "in every", "for each") : WORDS("get", "mail", "ask");
    for (; *others; others++)
        suggestion_consider(&hint, *others);
    for (const task_kind *kind = task_kinds; is_task && kind->key; kind++)
        suggestion_consider(&hint, kind->key);
    vec_each (known, &self->out->verbs.entries)
        suggestion_consider(&hint, known->text);
    node_explain(word, self->err, "unknown %s \"%s\"", is_task ? "task" : "step", verb);
    suggestion_explain(
        &hint, self->err,
        is_task
            ? "use find, fetch, visit, explore, wander, idle, play, teach, `for each` or an action"
            : "use get, mail, ask or an action, or define it under `actions`");
    return false;
}

/* The key that names the step: the first that is not one of its options. */
static const node *find_verb(const node *entry) {
    static const char *const options[] = {"in", "on", "to", "with", "topic", "along"};
    for (size_t i = 0; entry->kind == NODE_MAP && i < entry->count; i++) {
        bool is_option = false;
        for (size_t k = 0; k < COUNT_OF(options); k++)
            is_option |= node_key_index(entry, options[k]) == i;
        if (!is_option)
            return entry->keys[i];
    }
    return entry;
}

static bool read_message_step(step_reader *self, const node *entry, const node *text,
                              Wits__Step *step) {
    error *err = self->sections->err;
    const node *to = node_get(entry, "to");
    const node *topic = node_get(entry, "topic");
    const node *along = node_get(entry, "along");
    bool is_mail = text_equal(step->verb, "mail");
    if (!node_check_keys(entry, "a step",
                         is_mail ? KEYS("mail", "to", "topic", "along") : KEYS(step->verb, "to"),
                         err) ||
        !(text_equal(step->verb, "ask")
              ? node_folded(self->sections->memory, text, (const char **)&step->text, err)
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
        step->along =
            text_joined(self->sections->memory, text_folded(self->sections->memory, along->text));
    return !along || self->sections->is_worldless ||
           find_network(self->sections, entry, along, &(uint32_t){0});
}

static const verb_spec *verb_numbered(uint32_t verb) {
    return verb < built_in_verb_count ? &built_in_verbs[verb] : &defined_action;
}

static bool read_action_step(step_reader *self, const node *entry, const node *target,
                             uint32_t number, Wits__Step *step) {
    error *err = self->sections->err;
    const verb_spec *verb = verb_numbered(number);
    bool may_be_on_top = verb->second && text_equal(verb->second, "in");
    if (!node_check_keys(entry, "a step",
                         KEYS(step->verb, verb->second, may_be_on_top ? "on" : NULL), err))
        return false;
    if (number == VERB_WAIT)
        return read_ticks32(self->sections, target, 1, &step->ticks);
    step->target_is_group = number == VERB_GO && target->kind == NODE_MAP;
    if (step->target_is_group)
        return read_any(self->sections, target, KIND_BIT(A_PLACE), &(named_entities){0}) &&
               node_text(node_get(target, "any"), (const char **)&step->target, err);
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
    bool read = read_argument(self, target, verb->targets, &step->target) &&
                read_argument(self, step->on_top ? node_get(entry, "on") : other,
                              step->on_top ? KIND_BIT(AN_OBJECT) : verb->others, &step->other);
    step->target_is_place = scenario_find(self->sections->out, step->target).kind == A_PLACE;
    step->target_is_agent = scenario_find(self->sections->out, step->target).kind == AN_AGENT;
    step->other_is_place = scenario_find(self->sections->out, step->other).kind == A_PLACE;
    return read;
}

static bool read_step(step_reader *self, const node *entry, bool is_task, Wits__Job *job) {
    reader *sections = self->sections;
    Wits__Step *step = wire_new(sections->memory, step);
    wire_append(sections->memory, job, steps, step);
    const node *word = find_verb(entry);
    if (!node_folded(sections->memory, word, (const char **)&step->verb, sections->err))
        return false;
    uint32_t verb = names_find(&sections->out->verbs, step->verb);
    bool is_get = text_equal(step->verb, "get");
    bool is_message =
        verb == VERB_SAY || text_equal(step->verb, "ask") || text_equal(step->verb, "mail");
    if (verb == NONE && !is_get && !is_message)
        return explain_unknown_verb(sections, word, step->verb, is_task);
    const node *target = node_get(entry, word->text);
    bool stands_alone =
        !is_get && !is_message && (verb >= built_in_verb_count || !verb_numbered(verb)->targets);
    if (!target && !stands_alone)
        return node_fail(word, sections->err, "`%s` needs something after it; write `%s: ...`",
                         step->verb, step->verb);
    if (entry->kind == NODE_SCALAR)
        return true;
    if (is_message)
        return read_message_step(self, entry, target, step);
    if (!is_get)
        return read_action_step(self, entry, target, verb, step);
    self->has_got = true;
    return node_check_keys(entry, "a step", KEYS("get"), sections->err) &&
           node_folded(sections->memory, target, (const char **)&step->target, sections->err);
}

static const char *step_title(arena *memory, const Wits__Step *step) {
    if (step->ticks)
        return arena_format(memory, "%s %u", step->verb, step->ticks);
    return *step->target && !*step->text ? arena_format(memory, "%s %s", step->verb, step->target)
                                         : step->verb;
}

static bool read_job(reader *self, const node *entry, Wits__Task *task) {
    Wits__Job *job = task->job;
    const node *query_text = node_get(entry, "for each");
    const node *steps;
    rule query;
    if (!keys_check(KEYS_OF_JOB, entry, self->err) ||
        !node_require(entry, "do", "[look]", &steps, self->err) ||
        !node_folded(self->memory, node_get(entry, "in every"), (const char **)&job->place_type,
                     self->err))
        return false;
    if (query_text) {
        logic_fault fault;
        if (!read_query(self, query_text, NULL, 0, &query) ||
            !(rule_check_for_agent(&query, &fault) || explain_fault(self, query_text, &fault)) ||
            !list_concepts(self, query_text, &query, task))
            return false;
        if (query.head.count == 0)
            return node_fail(query_text, self->err,
                             "`for each` needs a variable; write it as in type(X, NOUN)");
        read_logic_text(self, query_text, (const char **)&job->query);
    }
    step_reader steps_reader = {self, query_text ? &query : NULL, false};
    for (size_t i = 0; i < node_item_count(steps); i++)
        if (!read_step(&steps_reader, node_item(steps, i), false, job))
            return false;
    if (job->n_steps == 0)
        return node_fail(steps, self->err, "a job needs a step; add one");
    task->title = arena_format(self->memory, "%s%s%s%s%s", job->steps[job->n_steps - 1]->verb,
                               *job->query ? " for each " : "", job->query,
                               *job->place_type ? " in every " : "", job->place_type);
    return node_name(node_get(entry, "name"), (const char **)&task->title, self->err);
}

static bool read_routine(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    task->routine = kind->routine;
    return entry->kind == NODE_SCALAR ||
           node_fail(entry, self->err, "`%s` takes nothing; write it alone, without a colon",
                     kind->key);
}

/* The next two suit any task whose field in seat.proto is one text. All such share a union. */
static bool read_type(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    const node *type;
    if (!node_require(entry, kind->key, "TYPE", &type, self->err) ||
        !node_check_keys(entry, "a task", KEYS(kind->key), self->err) ||
        !node_folded(self->memory, type, (const char **)&task->fetch, self->err))
        return false;
    vec_push(&self->out->sought_types, type);
    task->title = arena_format(self->memory, "%s %s", kind->key, task->fetch);
    return true;
}

static bool read_place(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    const node *place;
    if (!node_require(entry, kind->key, "PLACE", &place, self->err) ||
        !node_check_keys(entry, "a task", KEYS(kind->key), self->err))
        return false;
    task->visit = wire_text(place->text);
    task->title = arena_format(self->memory, "%s %s", kind->key, place->text);
    return resolve_one(self, place, KIND_BIT(A_PLACE), &(entity){0});
}

static bool read_finding(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    const node *types;
    Wits__Choice *choice = task->find = wire_new(self->memory, choice);
    if (!node_require(entry, kind->key, "TYPE", &types, self->err) ||
        !node_check_keys(entry, "a task", KEYS(kind->key), self->err) ||
        !read_type_list(self, types, &choice->types, &choice->n_types))
        return false;
    if (choice->n_types == 0)
        return node_fail(types, self->err, "`find` needs a type; add one");
    for (size_t i = 0; i < choice->n_types; i++)
        vec_push(&self->out->sought_types, node_item(types, i));
    task->title = choice->n_types == 1
                      ? arena_format(self->memory, "find %s", choice->types[0])
                      : arena_format(self->memory, "find one of %zu types", choice->n_types);
    return true;
}

static bool read_revision(reader *self, const task_kind *kind, const node *entry,
                          Wits__Task *task) {
    if (!self->held_theory)
        return node_fail(entry, self->err,
                         "this agent has no theory to revise; give it one with `theory`");
    if (!node_check_keys(entry, "a task", KEYS(kind->key), self->err) ||
        !read_theory(self, node_get(entry, kind->key), self->held_theory, &task->revise))
        return false;
    self->held_theory = task->revise;
    task->title =
        arena_format(self->memory, "revise its theory to version %u", task->revise->version);
    return true;
}

/* Anything else is a job, or one step. */
const task_kind task_kinds[] = {
    {"teach", read_teaching, WITS__TASK__KIND_TEACH},
    {"revise", read_revision, WITS__TASK__KIND_REVISE},
    {"play", read_play, WITS__TASK__KIND_PLAY},
    {"find", read_finding, WITS__TASK__KIND_FIND},
    {"fetch", read_type, WITS__TASK__KIND_FETCH},
    {"visit", read_place, WITS__TASK__KIND_VISIT},
    {"idle", read_routine, WITS__TASK__KIND_ROUTINE, WITS__ROUTINE__ROUTINE_IDLE},
    {"explore", read_routine, WITS__TASK__KIND_ROUTINE, WITS__ROUTINE__ROUTINE_EXPLORE},
    {"wander", read_routine, WITS__TASK__KIND_ROUTINE, WITS__ROUTINE__ROUTINE_WANDER},
    {0},
};

const task_kind *task_kind_find(const char *key) {
    const task_kind *kind = task_kinds;
    while (kind->key && !node_keys_match(kind->key, key))
        kind++;
    return kind->key ? kind : NULL;
}

static bool read_task(reader *self, const node *entry, Wits__Task *task) {
    const task_kind *kind = task_kind_find(find_verb(entry)->text);
    for (size_t i = 0; !kind && entry->kind == NODE_MAP && i < entry->count; i++)
        kind = task_kind_find(entry->keys[i]->text);
    if (kind) {
        task->kind_case = kind->wire_kind;
        task->title = wire_text(kind->key);
        return kind->read(self, kind, entry, task);
    }
    task->kind_case = WITS__TASK__KIND_JOB;
    task->job = wire_new(self->memory, job);
    if (node_get(entry, "do") || node_get(entry, "in every") || node_get(entry, "for each"))
        return read_job(self, entry, task);
    if (!read_step(&(step_reader){.sections = self}, entry, true, task->job))
        return false;
    task->title = wire_text(step_title(self->memory, task->job->steps[0]));
    return true;
}

bool read_tasks(reader *self, const node *tasks, Wits__Profile *profile) {
    static const node idling = {.text = "idle"};
    self->held_theory = profile->theory;
    /* Otherwise the run would be over before its first need arose. */
    if (node_item_count(tasks) == 0 &&
        profile->temperament->n_needs + profile->temperament->n_curious > 0)
        tasks = &idling;
    for (size_t i = 0; i < node_item_count(tasks); i++) {
        Wits__Task *task = wire_new(self->memory, task);
        if (!read_task(self, node_item(tasks, i), task))
            return false;
        wire_append(self->memory, profile, tasks, task);
    }
    return true;
}
