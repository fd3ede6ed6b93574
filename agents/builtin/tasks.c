/* The agent's tasks, one after another. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

static progress fetch(mind *self, const Wits__Task *given) {
    task_state *task = &self->task;
    if (mind_has_just(self, "put", true))
        return DONE;
    uint32_t thing;
    progress state = find_and_take(self, given->fetch, &self->fetched, &thing);
    if (state != DONE)
        return state;
    const char *name = atlas_thing_name(&self->memory, thing);
    state =
        mind_go_to(self, task->home, (motive){.text = mind_phrase(self, "to bring back %s", name)});
    if (state != DONE)
        return state;
    error_set(&task->account, "brought %s to %s", name,
              atlas_place_name(&self->memory, task->home));
    return mind_act(self, (wits_action){"put", .target = name}, (motive){0});
}

static bool is_unexplored(mind *self, uint32_t place) {
    return self->memory.places.items[place].visits == 0;
}

static progress explore(mind *self, const Wits__Task *given) {
    (void)given;
    bool is_entering =
        mind_is_going(self) &&
        text_equal(self->doing.target, atlas_place_name(&self->memory, self->memory.here));
    if (is_entering)
        return WORKING;
    uint32_t place = mind_nearest_place(self, is_unexplored);
    return place == NONE ? DONE
                         : mind_go_to(self, place,
                                      (motive){"the nearest place not yet entered",
                                               {self->memory.places.items[place].note}});
}

/* Through a door chosen at random, then to a spot chosen at random, and so on. */
static progress wander(mind *self, const Wits__Task *given) {
    (void)given;
    const atlas *memory = &self->memory;
    if (mind_is_going(self))
        return WORKING;
    const id_list *exits = door_map_exits(&memory->doors, memory->here);
    self->task.has_strolled = !self->task.has_strolled;
    if (!self->task.has_strolled && exits->count > 0) {
        const doorway *door =
            &memory->doors.doorways
                 .items[exits->items[wits_random_below(self->agent, exits->count)]];
        return mind_act(self, (wits_action){"go", .target = atlas_place_name(memory, door->to)},
                        (motive){0});
    }
    random_stream random = {wits_random_below(self->agent, UINT64_MAX)};
    point spot = area_random_spot(memory->places.items[memory->here].area, &random);
    return mind_act(
        self, (wits_action){"go", .position = point_to_wire(&self->commons->step_memory, spot)},
        (motive){0});
}

static progress find(mind *self, const Wits__Task *given) {
    if (!self->task.wanted)
        self->task.wanted =
            given->find->types[wits_random_below(self->agent, given->find->n_types)];
    return find_one(self, self->task.wanted);
}

static progress visit(mind *self, const Wits__Task *given) {
    return mind_go_to(self, atlas_place(&self->memory, given->visit), (motive){0});
}

static progress revise(mind *self, const Wits__Task *given) {
    return mind_hold_theory(self, given->revise);
}

typedef struct {
    Wits__Task__KindCase kind;
    /* It is asked again after each action and each piece of news. NULL does nothing. */
    progress (*pursue)(mind *self, const Wits__Task *given);
    enum { ENDS, NEVER_ENDS, IS_LEISURE } course; /* Leisure never ends either. */
    Wits__Routine routine;
} task_behaviour;

static const task_behaviour behaviours[] = {
    {WITS__TASK__KIND_FIND, find},
    {WITS__TASK__KIND_FETCH, fetch},
    {WITS__TASK__KIND_VISIT, visit},
    {WITS__TASK__KIND_JOB, job_pursue},
    {WITS__TASK__KIND_TEACH, teaching_pursue},
    {WITS__TASK__KIND_REVISE, revise},
    {WITS__TASK__KIND_PLAY, play_pursue, NEVER_ENDS},
    {WITS__TASK__KIND_ROUTINE, explore, ENDS, WITS__ROUTINE__ROUTINE_EXPLORE},
    {WITS__TASK__KIND_ROUTINE, wander, IS_LEISURE, WITS__ROUTINE__ROUTINE_WANDER},
    {WITS__TASK__KIND_ROUTINE, NULL, IS_LEISURE, WITS__ROUTINE__ROUTINE_IDLE},
};

static progress refuse(mind *self, const Wits__Task *given) {
    return give_up(self, "this agent does not know how to %s", given->title);
}

static const task_behaviour *behaviour_of(const Wits__Task *task) {
    static const task_behaviour unknown = {.pursue = refuse};
    for (const task_behaviour *each = behaviours; each < behaviours + COUNT_OF(behaviours); each++)
        if (each->kind == task->kind_case &&
            (each->kind != WITS__TASK__KIND_ROUTINE || each->routine == task->routine))
            return each;
    return &unknown;
}

bool mind_is_at_leisure(const mind *self) {
    return self->has_finished ||
           behaviour_of(wits_profile(self->agent)->tasks[self->task_index])->course == IS_LEISURE;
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
    mind_narrate(self, "%s: %s%s%s", verbs[state], task->title, *note->task->detail ? "; " : "",
                 note->task->detail);
    return note->id;
}

/* The first pending task, or the count if there is none. One that has begun is finished first,
 * unless it never ends. */
static size_t choose_task(const mind *self, const Wits__Profile *profile) {
    if (self->task.began && behaviour_of(profile->tasks[self->task_index])->course == ENDS)
        return self->task_index;
    size_t index = 0;
    while (index < profile->n_tasks && self->records[index].status != TASK_PENDING)
        index++;
    return index;
}

/* Returns false if the task must be put off. */
static bool begin_task(mind *self, const Wits__Task *task) {
    for (size_t i = 0; i < task->n_concepts; i++) {
        if (mind_knows_concept(self, task_concept(self, task, i)))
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

void tasks_pursue(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    for (size_t index; (index = choose_task(self, profile)) < profile->n_tasks;) {
        const Wits__Task *task = profile->tasks[index];
        if (index != self->task_index)
            task_state_free(&self->task);
        self->task_index = index;
        set_finished(self, false);
        bool has_begun = self->task.began || begin_task(self, task);
        const task_behaviour *how = behaviour_of(task);
        progress state = !has_begun ? GAVE_UP : how->pursue ? how->pursue(self, task) : WORKING;
        if (state == WORKING)
            return;
        report(self, task,
               !has_begun      ? WITS__TASK_STATE__TASK_STATE_PUT_OFF
               : state == DONE ? WITS__TASK_STATE__TASK_STATE_DONE
                               : WITS__TASK_STATE__TASK_STATE_GAVE_UP);
        self->records[index].status = has_begun ? TASK_ENDED : TASK_PUT_OFF;
        self->survey_began = 0;
        way_forget(self);
        task_state_free(&self->task);
        if (self->doing.state != DEED_UNDER_WAY)
            self->doing.state = DEED_NONE; /* That outcome was the last task's. */
    }
    set_finished(self, true);
}
