/* `tasks`: what an agent is asked to do. Any step of a job can also stand as a task. */
#include "common/base/limits.h"
#include "common/logic/parse.h"
#include "common/logic/substitution.h"
#include "scenario/reader.h"

static bool read_for_each(reader *self, const node *text, Wits__Task *task) {
    uint32_t given = self->within.variables.variable_count;
    rule query;
    if (!read_agents_query(self, text, false, &query) || !list_concepts(self, text, &query, task))
        return false;
    if (query.head.count == 0 || term_variable_index(query.head.args[query.head.count - 1]) < given)
        return node_fail(text, self->err,
                         "`for each` needs a variable; write it as in type(X, NOUN)");
    self->within.variables = query;
    return read_logic_text(self, text, (const char **)&task->job->query);
}

bool read_job(reader *self, const task_kind *kind, const node *entry, Wits__Task *task) {
    Wits__Job *job = task->job = wire_new(self->memory, job);
    const node *query = node_get(entry, "for each");
    const node *steps;
    bool repeats = false;
    if (!keys_check(KEYS_OF_JOB, entry, self->err) ||
        !node_require(entry, kind->key, "[look]", &steps, self->err) ||
        !node_folded(self->memory, node_get(entry, "in every"), (const char **)&job->place_type,
                     self->err) ||
        !node_bool(node_get(entry, "repeat"), &repeats, self->err) ||
        (query && !read_for_each(self, query, task)) || !read_steps(self, steps, task))
        return false;
    job->repeats = repeats;
    task->title =
        arena_format(self->memory, "%s%s%s%s%s", task->title, *job->query ? " for each " : "",
                     job->query, *job->place_type ? " in every " : "", job->place_type);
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

    task->title = arena_format(self->memory, "%s %s", kind->key, place->text);
    return read_argument(self, place, KIND_BIT(A_PLACE), &task->visit);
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
    {"achieve", read_goal, WITS__TASK__KIND_ACHIEVE},
    {"request", read_request, WITS__TASK__KIND_REQUEST},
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
    const task_kind *kind = task_kind_of(self, entry);
    vec_push(&self->out->tasks, (task_source){task, entry});
    if (!kind)
        return entry->kind == NODE_LIST ? read_steps(self, entry, task)
                                        : read_lone_step(self, entry, task);
    task->kind_case = kind->wire_kind;
    task->title = wire_text(kind->key);
    return kind->read(self, kind, entry, task);
}

const Wits__Task *read_inner_task(reader *self, const node *entry, ProtobufCBinaryData *out) {
    task_scope outer = self->within;
    Wits__Task *task = wire_new(self->memory, task);
    bool read =
        ++self->within.depth < MAX_TASK_DEPTH
            ? read_task(self, entry, task)
            : node_fail(entry, self->err,
                        "tasks lie at most %d deep within each other; write some one after another",
                        MAX_TASK_DEPTH);
    self->within = outer;
    if (!read)
        return NULL;
    out->data = arena_new(self->memory, wits__task__get_packed_size(task), 1);
    out->len = wits__task__pack(task, out->data);
    return task;
}

void begin_task_scope(reader *self) {
    static const char *own[] = {SELF_VARIABLE};
    self->within = (task_scope){{.variable_count = COUNT_OF(own), .variable_names = own}};
}

bool read_tasks(reader *self, const node *entry, Wits__Profile *profile) {
    static const node idling = {.text = "idle"};
    const node *tasks = node_get(entry, "tasks");
    self->held_theory = profile->theory;
    /* Otherwise the run would be over before it had cause to act. */
    if (node_item_count(tasks) == 0 && profile->temperament->n_needs +
                                               profile->temperament->n_curious +
                                               node_item_count(node_get(entry, "reacts")) >
                                           0)
        tasks = &idling;
    for (size_t i = 0; i < node_item_count(tasks); i++) {
        Wits__Task *task = wire_new(self->memory, task);
        begin_task_scope(self);
        if (!read_task(self, node_item(tasks, i), task))
            return false;
        wire_append(self->memory, profile, tasks, task);
    }
    return read_reactions(self, node_get(entry, "reacts"), profile) &&
           read_daily_routine(self, node_get(entry, "routine"), profile);
}
