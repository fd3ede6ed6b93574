/* Tasks within tasks. */
#include "agents/builtin/mind.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/logic/print.h"
#include "common/logic/scene.h"

/* Each lock on the way to a key adds one. */
enum { MOST_INTENTIONS = 256 };

bool task_check(const Wits__Task *task, error *err) {
    switch (task ? task->kind_case : WITS__TASK__KIND__NOT_SET) {
    case WITS__TASK__KIND__NOT_SET:
        return fail(err, "it says nothing to do; give it a key such as `fetch`");
    case WITS__TASK__KIND_FIND:
        return task->find->n_types > 0 || fail(err, "`find` needs `types`");
    case WITS__TASK__KIND_PLAY:
        return (task->play->n_verbs > 0 && task->play->least_ticks <= task->play->most_ticks) ||
               fail(err, "`play` needs `verbs`, and no fewer `most ticks` than `least ticks`");
    case WITS__TASK__KIND_TEACH:
        return (task->teach->goal && *task->teach->place) ||
               fail(err, "`teach` needs a `goal` and a `place`");
    case WITS__TASK__KIND_VISIT:
        return *task->visit || fail(err, "`visit` needs a place");
    case WITS__TASK__KIND_REQUEST:
        return !*task->request->to != !*task->request->service ||
               fail(err, "`request` needs either `to` or `service`");
    default:
        return true;
    }
}

Wits__Task *task_decode(mind *self, ProtobufCBinaryData encoded, error *err) {
    Wits__Task *task = wire_read(&self->commons->step_memory, task, wire_slice(encoded), err);
    return task && task_check(task, err) ? task : NULL;
}

typedef struct {
    mind *owner;
    binding_list values;
    unsigned depth;
} binder;

/* Returns whether it was a variable. */
static bool bind_name(const binder *self, char **name) {
    const constant *value = binding_find(self->values, *name);
    if (!value)
        return false;
    buffer text = {0};
    if (value->kind == CONSTANT_ATOM)
        buffer_add_text(&text, value->atom);
    else
        print_value(&text, *value);
    *name = arena_text(&self->owner->commons->step_memory, buffer_text(&text));
    vec_free(&text);
    return true;
}

static void bind_task(binder self, Wits__Task *task);

static void bind_encoded(binder self, ProtobufCBinaryData *encoded) {
    Wits__Task *inner =
        ++self.depth < MAX_TASK_DEPTH ? task_decode(self.owner, *encoded, &(error){{0}}) : NULL;
    if (!inner)
        return;
    bind_task(self, inner);
    encoded->data =
        arena_new(&self.owner->commons->step_memory, wits__task__get_packed_size(inner), 1);
    encoded->len = wits__task__pack(inner, encoded->data);
}

static void bind_steps(binder self, Wits__Job *job) {
    const atlas *memory = &self.owner->memory;
    for (size_t i = 0; i < job->n_steps; i++) {
        Wits__Step *step = job->steps[i];
        if (step->task.len > 0) {
            bind_encoded(self, &step->task);
        } else if (text_equal(step->verb, "get")) { /* From here on, `it` is what this gets. */
            self.values.count -= binding_find(self.values, "it") != NULL;
            continue;
        }
        if (!step->target_is_type && bind_name(&self, &step->target)) {
            step->target_is_place = names_find(&memory->place_names, step->target) != NONE;
            step->target_is_agent = text_equal(step->target, memory->own_name) ||
                                    names_find(&memory->person_names, step->target) != NONE;
        }
        if (bind_name(&self, &step->other))
            step->other_is_place = names_find(&memory->place_names, step->other) != NONE;
    }
}

static void bind_task(binder self, Wits__Task *task) {
    arena *memory = &self.owner->commons->step_memory;
    task->title = query_substitute(memory, task->title, self.values);
    if (task->kind_case == WITS__TASK__KIND_VISIT)
        bind_name(&self, &task->visit);
    if (task->kind_case == WITS__TASK__KIND_ACHIEVE)
        task->achieve->query = query_substitute(memory, task->achieve->query, self.values);
    if (task->kind_case == WITS__TASK__KIND_JOB) {
        task->job->query = query_substitute(memory, task->job->query, self.values);
        bind_steps(self, task->job);
    }
    if (task->kind_case == WITS__TASK__KIND_REQUEST) {
        bind_name(&self, &task->request->to);
        if (!binding_find(self.values, ASKER_VARIABLE)) /* That request has an asker of its own. */
            bind_encoded(self, &task->request->task);
    }
}

Wits__Task *task_bind(mind *self, const Wits__Task *task, binding_list values) {
    Wits__Task *copy = wire_copy(&self->commons->step_memory, &task->base);
    if (values.count > 0)
        bind_task((binder){self, values}, copy);
    return copy;
}

intention *mind_begin_part(mind *self, const Wits__Task *task) {
    if (self->suspended.count >= MOST_INTENTIONS) {
        error_set(account_of(&self->task),
                  "it has %d things under way, each for the sake of another", MOST_INTENTIONS);
        return NULL;
    }
    assert(!self->next_part);
    self->next_part = arena_new(&self->commons->step_memory, 1, sizeof *self->next_part);
    *self->next_part = (intention){self->task.purpose, self->task.index, true,
                                   .own_copy = wire_clone(&task->base), .note = self->task.note};
    return self->next_part;
}
