/* How each kind of task is done. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

static progress fetch(mind *self, const Wits__Task *given) {
    intention *task = &self->task;
    if (mind_has_just(self, "put", true))
        return DONE;
    uint32_t thing;
    progress state = find_and_take(self, given->fetch, 1, &self->fetched, &thing);
    if (state != DONE)
        return state;
    const char *name = atlas_thing_name(&self->memory, thing);
    state =
        mind_go_to(self, task->home, (motive){.text = mind_phrase(self, "to bring back %s", name)});
    if (state != DONE)
        return state;
    error_set(account_of(task), "brought %s to %s", name,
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
        if (way_is_plain(self, door) && mind_go_to(self, door->to, (motive){0}) == WORKING)
            return WORKING;
    }
    random_stream random = {wits_random_below(self->agent, UINT64_MAX)};
    const area *extent = memory->places.items[memory->here].area;
    point spot = area_random_spot(extent ? *extent : (area){0}, &random);
    return mind_act(
        self, (wits_action){"go", .position = point_to_wire(&self->commons->step_memory, spot)},
        (motive){0});
}

/* As a step, it is meant for where the steps before it have led. */
static progress idle(mind *self, const Wits__Task *given) {
    (void)given;
    if (self->task.is_part)
        mind_stay_at(self, self->task.home);
    return WORKING;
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
    /* It is asked again after each action and each piece of news.  */
    progress (*pursue)(mind *self, const Wits__Task *given);
    task_course course;
    Wits__Routine routine;
} task_behaviour;

static const task_behaviour behaviours[] = {
    {WITS__TASK__KIND_FIND, find},
    {WITS__TASK__KIND_FETCH, fetch},
    {WITS__TASK__KIND_VISIT, visit},
    {WITS__TASK__KIND_JOB, job_pursue},
    {WITS__TASK__KIND_ACHIEVE, goal_pursue},
    {WITS__TASK__KIND_REQUEST, request_pursue},
    {WITS__TASK__KIND_TEACH, teaching_pursue},
    {WITS__TASK__KIND_REVISE, revise},
    {WITS__TASK__KIND_PLAY, play_pursue, NEVER_ENDS},
    {WITS__TASK__KIND_ROUTINE, explore, ENDS, WITS__ROUTINE__ROUTINE_EXPLORE},
    {WITS__TASK__KIND_ROUTINE, wander, IS_LEISURE, WITS__ROUTINE__ROUTINE_WANDER},
    {WITS__TASK__KIND_ROUTINE, idle, IS_LEISURE, WITS__ROUTINE__ROUTINE_IDLE},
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

task_course task_course_of(const Wits__Task *task) {
    return behaviour_of(task)->course;
}

bool intention_is_at_rest(const intention *self) {
    return self->given ? task_course_of(self->given) == IS_LEISURE || job_so_far(self)->sleeps
                       : self->purpose == FOR_A_TASK;
}

progress task_pursue(mind *self) {
    return behaviour_of(self->task.given)->pursue(self, self->task.given);
}
