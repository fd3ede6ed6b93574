/* Tasks that a program gives its own mind. To the mind, each is a request without a sender. */
#include <inttypes.h>

#include "common/base/text.h"
#include "common/yaml/read.h"
#include "mind_handle.h"
#include "scenario/scenario.h"

static const node *list_of(arena *memory, const node **items, size_t count) {
    return arena_copy(memory, &(node){NODE_LIST, .text = "", .values = items, .count = count},
                      sizeof(node));
}

static const node *word(arena *memory, const char *text) {
    return arena_copy(memory, &(node){.quoted = true, .text = text, .file = "task"}, sizeof(node));
}

/* The task in a profile of its own, with the verbs that the mind knows. */
static const node *as_profile(arena *memory, mind *state, const node *task) {
    const node *root = &(node){NODE_MAP, .text = "", .file = task->file};
    if (node_get(task, "rules")) {
        root = tree_with(memory, root, "rules", node_get(task, "rules"));
        task = tree_with(memory, task, "rules", NULL);
    }
    const know_how *known = mind_skills(state);
    const node **verbs = arena_new(memory, known->skills.count, sizeof(node *));
    size_t count = 0;
    vec_each (each, &known->skills)
        if (each->skill)
            verbs[count++] = word(memory, each->skill->verb);
    root = tree_with(memory, root, "actions", list_of(memory, verbs, count));
    root = tree_with(memory, root, "attributes", word(memory, ANY_ATTRIBUTE));
    return tree_with(memory, root, "tasks",
                     list_of(memory, arena_copy(memory, (void *)&task, sizeof(node *)), 1));
}

/* A scenario's reader knows which names are places and agents. Here only the mind does. */
static void recognise_names(const atlas *memory, Wits__Task *task) {
    for (size_t i = 0; task->kind_case == WITS__TASK__KIND_JOB && i < task->job->n_steps; i++) {
        Wits__Step *step = task->job->steps[i];
        if (step->task.len > 0 || step->target_is_type || *step->text ||
            text_equal(step->verb, "get"))
            continue;
        step->target_is_place |= names_find(&memory->place_names, step->target) != NONE;
        step->target_is_agent |= names_find(&memory->person_names, step->target) != NONE;
        step->other_is_place |= names_find(&memory->place_names, step->other) != NONE;
    }
}

/* A mind without a theory has an empty version 0, so that `revise` can give it a first one. */
static Wits__OwnTheory *theory_to_revise(arena *memory, const mind *state) {
    const Wits__OwnTheory *held =
        state->own_theory ? state->own_theory : wits_profile(state->agent)->theory;
    if (held)
        return (Wits__OwnTheory *)held;
    Wits__OwnTheory *none = wire_new(memory, own_theory);
    none->theory = wire_new(memory, theory);
    return none;
}

static Wits__Task *read_task(wits_mind *self, const char *text, error *err) {
    arena *memory = &self->call_memory;
    const node *entry = tree_parse(memory, "task", text_slice(text), err);
    Wits__Profile *profile = wire_new(memory, profile);
    profile->temperament = wire_new(memory, temperament);
    profile->theory = theory_to_revise(memory, state_of(self));
    scenario_spec *read =
        entry ? scenario_read_tasks(as_profile(memory, state_of(self), entry), profile, err) : NULL;
    Wits__Task *task = read ? wire_copy(memory, &profile->tasks[0]->base) : NULL;
    scenario_destroy(read);
    return task && task_check(task, err) ? task : NULL;
}

static Wits__Message *draft_order(wits_mind *self, Wits__Act act, uint64_t number) {
    Wits__Message *order = wire_new(&self->call_memory, message);
    order->id = number;
    order->act = act;
    order->conversation = arena_format(&self->call_memory, "%" PRIu64, number);
    return order;
}

static bool check_room(const mind *state, error *err) {
    return state->work.waiting.count < MOST_WAITING ||
           fail(err, "%d tasks are waiting already; step the mind, or cancel some", MOST_WAITING);
}

uint64_t wits_mind_assign(wits_mind *self, const char *task, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the mind", &cause) && check_text(task, "the task", &cause) &&
                      check_room(state_of(self), &cause),
                  &cause, err))
        return 0;
    mind *state = state_of(self);
    arena_reset(&self->call_memory);
    Wits__Commission *work = wire_new(&self->call_memory, commission);
    work->task = read_task(self, task, &cause);
    if (!conclude(work->task != NULL, &cause, err))
        return 0;
    recognise_names(&state->memory, work->task);
    Wits__Message *order = draft_order(self, WITS__ACT__ACT_REQUEST, ++state->work.tasks_given);
    order->content_case = WITS__MESSAGE__CONTENT_COMMISSION;
    order->commission = work;
    vec_push(&state->work.waiting, (commission){wire_clone(&order->base)});
    return order->id;
}

static bool is_the_callers(const Wits__Message *order) {
    return order && !*order->sender;
}

bool has_new_orders(const mind *state) {
    vec_each (each, &state->work.waiting)
        if (is_the_callers(each->order))
            return true;
    for (size_t depth = 0; intention_at(state, depth); depth++)
        if (is_the_callers(intention_at(state, depth)->order) &&
            intention_at(state, depth)->is_cancelled)
            return true;
    return false;
}

static bool check_number(const wits_mind *self, uint64_t number, wits_error *err) {
    error cause;
    return conclude(check_given(self, "the mind", &cause) &&
                        ((number >= 1 && number <= state_of(self)->work.tasks_given) ||
                         fail(&cause, "no task was assigned with the number %" PRIu64, number)),
                    &cause, err);
}

bool wits_mind_give_reason(wits_mind *self, uint64_t number, uint64_t note, wits_error *err) {
    if (!check_number(self, number, err))
        return false;
    vec_each (each, &state_of(self)->work.waiting)
        if (is_the_callers(each->order) && each->order->id == number)
            each->note = note;
    return true;
}

bool wits_mind_cancel(wits_mind *self, uint64_t number, wits_error *err) {
    if (!check_number(self, number, err))
        return false;
    arena_reset(&self->call_memory);
    service_follow_up(state_of(self), draft_order(self, WITS__ACT__ACT_CANCEL, number));
    return true;
}

static wits_progress progress_of(const mind *state, uint64_t number) {
    for (size_t i = state->work.receipts.count; i-- > 0;) {
        const receipt *each = &state->work.receipts.items[i];
        if (each->number == number)
            return (wits_progress){each->state == DONE ? WITS_TASK_DONE : WITS_TASK_GAVE_UP,
                                   each->account};
    }
    for (size_t depth = 0; intention_at(state, depth); depth++) {
        const Wits__Message *order = intention_at(state, depth)->order;
        if (is_the_callers(order) && order->id == number)
            return (wits_progress){WITS_TASK_UNDER_WAY, ""};
    }
    vec_each (each, &state->work.waiting)
        if (is_the_callers(each->order) && each->order->id == number)
            return (wits_progress){WITS_TASK_WAITING, ""};
    return (wits_progress){WITS_TASK_GAVE_UP, NO_LONGER_WANTED};
}

wits_progress *wits_mind_progress(wits_mind *self, uint64_t number, wits_error *err) {
    if (!check_number(self, number, err))
        return NULL;
    wits_progress *result = result_new(sizeof *result);
    *result = progress_of(state_of(self), number);
    result->account = arena_text(result_memory(result), result->account);
    return result;
}

wits_bytes *wits_mind_plan(wits_mind *self, wits_error *err) {
    error cause;
    if (!conclude(check_given(self, "the mind", &cause), &cause, err))
        return NULL;
    Wits__PlanReport report = WITS__PLAN_REPORT__INIT;
    for (size_t depth = 0; !*report.goal && intention_at(state_of(self), depth); depth++) {
        const intention *each = intention_at(state_of(self), depth);
        if (!each->given || each->given->kind_case != WITS__TASK__KIND_ACHIEVE)
            continue;
        report.goal = each->given->achieve->query;
        report.steps = goal_so_far(each)->gist.items;
        report.n_steps = goal_so_far(each)->gist.count;
    }
    return result_from_message(&report.base);
}
