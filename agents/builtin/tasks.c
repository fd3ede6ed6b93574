/* The agent's tasks, one after another. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

static progress fetch(mind *self, const char *type) {
    task_state *task = &self->task;
    if (has_just(self, "put", true))
        return DONE;
    uint32_t thing;
    progress state = get_one(self, type, &self->fetched, &thing);
    if (state != DONE)
        return state;
    const char *name = atlas_thing_name(&self->memory, thing);
    state = go_to(self, task->home, (motive){.text = phrase(self, "to bring back %s", name)});
    if (state != DONE)
        return state;
    error_set(&task->account, "brought %s to %s", name,
              atlas_place_name(&self->memory, task->home));
    return act(self, (wits_action){"put", .target = name}, (motive){0});
}

static bool is_unexplored(mind *self, uint32_t place) {
    return self->memory.places.items[place].visits == 0;
}

static progress explore(mind *self) {
    bool is_entering =
        is_going(self) &&
        text_equal(self->doing.target, atlas_place_name(&self->memory, self->memory.here));
    if (is_entering)
        return WORKING;
    uint32_t place = nearest_place(self, is_unexplored);
    return place == NONE ? DONE
                         : go_to(self, place,
                                 (motive){"the nearest place not yet entered",
                                          {self->memory.places.items[place].note}});
}

/* Through a door chosen at random, then to a spot chosen at random, and so on. */
static progress wander(mind *self) {
    const atlas *memory = &self->memory;
    if (is_going(self))
        return WORKING;
    const id_list *exits = door_map_exits(&memory->doors, memory->here);
    self->task.has_strolled = !self->task.has_strolled;
    if (!self->task.has_strolled && exits->count > 0) {
        const doorway *door =
            &memory->doors.doorways
                 .items[exits->items[wits_random_below(self->agent, exits->count)]];
        return act(self, (wits_action){"go", .target = atlas_place_name(memory, door->to)},
                   (motive){0});
    }
    random_stream random = {wits_random_below(self->agent, UINT64_MAX)};
    point spot = area_random_spot(memory->places.items[memory->here].area, &random);
    return act(self,
               (wits_action){"go", .position = point_to_wire(&self->commons->step_memory, spot)},
               (motive){0});
}

static progress pursue(mind *self, const Wits__Task *task) {
    switch (task->kind_case) {
    case WITS__TASK__KIND_FETCH:
        return fetch(self, task->fetch);
    case WITS__TASK__KIND_FIND:
        if (!self->task.wanted)
            self->task.wanted =
                task->find->types[wits_random_below(self->agent, task->find->n_types)];
        return find_one(self, self->task.wanted);
    case WITS__TASK__KIND_VISIT:
        return go_to(self, atlas_place(&self->memory, task->visit), (motive){0});
    case WITS__TASK__KIND_JOB:
        return do_job(self, task->job);
    case WITS__TASK__KIND_TEACH:
        return do_teaching(self, task->teach);
    case WITS__TASK__KIND_PLAY:
        return do_play(self, task->play);
    case WITS__TASK__KIND_REVISE:
        return hold_theory(self, task->revise);
    case WITS__TASK__KIND_ROUTINE:
        if (task->routine == WITS__ROUTINE__ROUTINE_EXPLORE)
            return explore(self);
        return task->routine == WITS__ROUTINE__ROUTINE_WANDER ? wander(self) : WORKING;
    default:
        return give_up(self, "this agent does not know that kind of task");
    }
}

static uint64_t report(mind *self, const Wits__Task *task, Wits__TaskState state) {
    const notebook *notes = &self->memory.notes;
    bool is_start = state == WITS__TASK_STATE__TASK_STATE_STARTED;
    Wits__Note *note = is_start ? NOTE(notes, TASK, GIVEN) : NOTE(notes, TASK, REASONED);
    note->task = wire_new(notes->memory, task_report);
    note->task->number = (uint32_t)self->task_index + 1;
    note->task->title = task->title;
    note->task->state = state;
    note->task->detail = arena_text(notes->memory, self->task.account.message);
    notebook_add_cause(notes, note, self->task.note);
    static const char *const verbs[] = {"starts", "has done", "gives up", "puts off"};
    narrate(self, "%s: %s%s%s", verbs[state], task->title, *note->task->detail ? "; " : "",
            note->task->detail);
    return note->id;
}

void task_state_free(task_state *self) {
    hunt_reset(&self->search);
    job_state_free(&self->job);
    vec_free(&self->refused);
    vec_free(&self->used_up);
    *self = (task_state){0};
}

static uint32_t concept_of(mind *self, const Wits__Task *task, size_t index) {
    return symbols_predicate_named(&self->commons->words, task->concepts[index]->name,
                                   task->concepts[index]->arity);
}

static bool is_endless(const Wits__Task *task) {
    return task->kind_case == WITS__TASK__KIND_PLAY ||
           (task->kind_case == WITS__TASK__KIND_ROUTINE &&
            task->routine != WITS__ROUTINE__ROUTINE_EXPLORE);
}

bool is_at_leisure(const mind *self) {
    if (self->has_finished)
        return true;
    const Wits__Task *task = wits_profile(self->agent)->tasks[self->task_index];
    return is_endless(task) && task->kind_case == WITS__TASK__KIND_ROUTINE;
}

void reconsider_tasks(mind *self, uint32_t first_new_rule) {
    const Wits__Profile *profile = wits_profile(self->agent);
    for (size_t index = 0; index < profile->n_tasks; index++) {
        const Wits__Task *task = profile->tasks[index];
        bool may_go_again = self->records[index].standing == TASK_PUT_OFF ||
                            task->kind_case == WITS__TASK__KIND_JOB;
        for (size_t i = 0; may_go_again && i < task->n_concepts; i++) {
            vec_each (known, &self->rules.rules) {
                if (known->serial >= first_new_rule &&
                    known->goal.predicate == concept_of(self, task, i))
                    self->records[index].standing = TASK_PENDING;
            }
        }
    }
}

/* The first pending task, or the count if there is none. One that has begun is finished first,
 * unless it never ends. */
static size_t choose_task(const mind *self, const Wits__Profile *profile) {
    if (self->task.began && !is_endless(profile->tasks[self->task_index]))
        return self->task_index;
    size_t index = 0;
    while (index < profile->n_tasks && self->records[index].standing != TASK_PENDING)
        index++;
    return index;
}

/* Returns false if the task must be put off. */
static bool begin_task(mind *self, const Wits__Task *task) {
    for (size_t i = 0; i < task->n_concepts; i++) {
        if (knows_concept(self, concept_of(self, task, i)))
            continue;
        error_set(&self->task.account, "it has not been taught what %s means",
                  task->concepts[i]->name);
        return false;
    }
    self->task.began = self->memory.now;
    self->task.home = self->memory.here;
    if (task->kind_case == WITS__TASK__KIND_JOB && *task->job->query)
        self->survey_began = self->memory.now;
    self->task.note = report(self, task, WITS__TASK_STATE__TASK_STATE_STARTED);
    return true;
}

static void set_finished(mind *self, bool finished) {
    if (self->has_finished != finished)
        wits_set_finished(self->agent, finished);
    self->has_finished = finished;
}

void pursue_tasks(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    for (size_t index; (index = choose_task(self, profile)) < profile->n_tasks;) {
        const Wits__Task *task = profile->tasks[index];
        if (index != self->task_index)
            task_state_free(&self->task);
        self->task_index = index;
        set_finished(self, false);
        bool has_begun = self->task.began || begin_task(self, task);
        progress state = has_begun ? pursue(self, task) : GAVE_UP;
        if (state == WORKING)
            return;
        report(self, task,
               !has_begun      ? WITS__TASK_STATE__TASK_STATE_PUT_OFF
               : state == DONE ? WITS__TASK_STATE__TASK_STATE_DONE
                               : WITS__TASK_STATE__TASK_STATE_GAVE_UP);
        self->records[index].standing = has_begun ? TASK_ENDED : TASK_PUT_OFF;
        self->survey_began = 0;
        task_state_free(&self->task);
        if (self->doing.state != DEED_UNDER_WAY)
            self->doing.state = DEED_NONE; /* That outcome was the last task's. */
    }
    set_finished(self, true);
}
