/* The stack of intentions: what goes on it, what comes off, and in which order. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

static uint32_t number_of(const mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    size_t before[] = {[FOR_A_REACTION] = profile->n_tasks,
                       [FOR_THE_ROUTINE] = profile->n_tasks + profile->n_reactions,
                       [FOR_A_REQUEST] =
                           profile->n_tasks + profile->n_reactions + profile->n_routine};
    return (uint32_t)before[self->task.purpose] + self->task.index + 1;
}

/* A part is only remarked on, so that the tasks that are done can be counted. */
static uint64_t report(mind *self, Wits__TaskState state) {
    static const char *const verbs[] = {"starts", "has done", "gives up", "puts off"};
    const notebook *notes = &self->memory.notes;
    const intention *task = &self->task;
    const char *detail = arena_text(notes->memory, account_so_far(task));
    const char *title =
        task->own_copy ? arena_text(notes->memory, task->given->title) : task->given->title;
    bool is_given = state == WITS__TASK_STATE__TASK_STATE_STARTED && !task->note;
    bool is_minor = task->is_part || (task->purpose == FOR_A_REQUEST && !task->order);
    Wits__Note *note =
        notebook_add(notes, is_minor ? WITS__NOTE__CHANGE_REMARK : WITS__NOTE__CHANGE_TASK,
                     is_given ? WITS__SOURCE__SOURCE_GIVEN : WITS__SOURCE__SOURCE_REASONED);
    if (is_minor) {
        note->remark = wire_text(mind_phrase(self, "it %s \"%s\"%s%s", verbs[state], title,
                                             *detail ? ": " : "", detail));
    } else {
        note->task = wire_new(notes->memory, task_report);
        note->task->number = number_of(self);
        note->task->title = wire_text(title);
        note->task->state = state;
        note->task->detail = wire_text(detail);
    }
    notebook_add_cause(notes, note, task->note);
    notebook_add_cause(notes, note, task->last_word);
    if (state != WITS__TASK_STATE__TASK_STATE_STARTED && !wits_profile(self->agent)->is_of_0_1_0)
        notebook_add_cause(notes, note, task->last_act);
    mind_narrate(self, "%s: %s%s%s", verbs[state], title, *detail ? "; " : "", detail);
    return note->id;
}

static void set_finished(mind *self, bool finished) {
    if (self->has_finished != finished)
        wits_set_finished(self->agent, finished);
    self->has_finished = finished;
}

/* Returns false if the task must be put off. */
static bool begin(mind *self) {
    intention *task = &self->task;
    for (size_t i = 0; i < task->given->n_concepts; i++) {
        if (mind_knows_concept(self, task_concept(self, task->given, i)))
            continue;
        error_set(account_of(task), "it has not been taught what %s means",
                  task->given->concepts[i]->name);
        return false;
    }
    const char *asked_from =
        task->order && *task->order->commission->place ? task->order->commission->place : NULL;
    task->began = self->memory.now;
    task->home = asked_from && task->given->kind_case == WITS__TASK__KIND_FETCH
                     ? atlas_place(&self->memory, asked_from)
                     : self->memory.here;
    task->note = report(self, WITS__TASK_STATE__TASK_STATE_STARTED);
    task->last_word = task->last_act = 0;
    return true;
}

/* That outcome was the last intention's. */
static void forget_outcome(mind *self) {
    if (self->doing.state != DEED_UNDER_WAY)
        self->doing.state = DEED_NONE;
}

static void take_up_again(mind *self) {
    intention_pop(self);
    if (self->task.ended.state == DEED_NONE)
        return;
    mind_stop(self);
    deed_free(&self->doing);
    self->doing = self->task.ended;
    self->task.ended = (deed){0};
}

static void end_part(mind *self, progress state) {
    intention *whole = intention_at(self, 1);
    whole->last_act = MAX(whole->last_act, self->task.last_act);
    if (!self->task.opens_lock) {
        whole->part_ended = state;
        error_set(account_of(whole), "%s", account_so_far(&self->task));
        whole->last_word = self->task.last_word;
    } else if (state == GAVE_UP) {
        way_give_up_on_lock(self, self->task.lock, account_so_far(&self->task));
    }
}

static void end(mind *self, progress state) {
    intention *task = &self->task;
    bool stands = !task->own_copy && intention_record(self)->status == TASK_STANDING;
    bool is_put_off = !task->began && !task->own_copy;
    if (!stands)
        task->last_word = report(self, is_put_off      ? WITS__TASK_STATE__TASK_STATE_PUT_OFF
                                       : state == DONE ? WITS__TASK_STATE__TASK_STATE_DONE
                                                       : WITS__TASK_STATE__TASK_STATE_GAVE_UP);
    if (!stands && !task->own_copy)
        intention_record(self)->status = is_put_off ? TASK_PUT_OFF : TASK_ENDED;
    if (task->is_part)
        end_part(self, state);
    else if (task->purpose == FOR_A_REQUEST)
        service_report(self, state, task->last_word);
    if (!task->is_part && !stands)
        way_forget(self);
    forget_outcome(self);
    if (self->suspended.count > 0)
        take_up_again(self);
    else
        intention_free(task);
}

/* Ends the top one before its time, with its parts. */
static void drop_parts(mind *self) {
    mind_stop(self);
    for (; self->task.is_part; intention_pop(self))
        request_cancel(self);
    request_cancel(self);
}

static void cut_short(mind *self, progress state, const char *reason) {
    drop_parts(self);
    error_set(account_of(&self->task), "%s", reason);
    end(self, state);
}

static void break_in(mind *self, intention urgent) {
    if (self->ongoing)
        lesson_break_off(self);
    intention *task = &self->task;
    bool has_acted = task->step_acted;
    if (self->doing.state == DEED_SUCCEEDED && (has_acted || !text_equal(self->doing.verb, "go"))) {
        task->ended = self->doing;
        self->doing = (deed){0};
    } else {
        task->step_acted = false;
        mind_stop(self);
    }
    intention_push(self, urgent);
}

static void react(mind *self) {
    intention reaction;
    if (reactions_review(self, &reaction))
        break_in(self, reaction);
}

/* Returns whether the stack has changed. */
static bool heed_the_time(mind *self) {
    const intention *whole = intention_whole(self);
    intention habit;
    if (routine_is_over(self, whole))
        cut_short(self, DONE, "its time is up");
    else if (whole->is_cancelled)
        cut_short(self, GAVE_UP, NO_LONGER_WANTED);
    else if (routine_review(self, &habit))
        break_in(self, habit);
    else
        return false;
    return true;
}

static void begin_next_part(mind *self) {
    forget_outcome(self);
    self->task.step_acted = false;
    intention_push(self, *self->next_part);
    self->next_part = NULL;
}

/* The first pending task, or the count if there is none. One that has begun is finished first,
 * unless it never ends. */
static uint32_t choose_task(const mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    if (self->task.began && task_course_of(self->task.given) == ENDS)
        return self->task.index;
    uint32_t index = 0;
    while (index < profile->n_tasks && self->records[index].status != TASK_PENDING)
        index++;
    return index;
}

/* For the bottom of the stack. */
static void turn_to_next_task(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    uint32_t index = choose_task(self);
    if (index != self->task.index)
        intention_free(&self->task);
    self->task.index = index;
    self->task.given = index < profile->n_tasks ? profile->tasks[index] : NULL;
}

/* Lets each standing job look for a new match. Returns whether one is at work, on top. */
static bool wake_standing_jobs(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    for (uint32_t index = 0; index < profile->n_tasks; index++) {
        task_record *record = &self->records[index];
        if (record->status != TASK_STANDING)
            continue;
        deed ended = self->doing;
        forget_outcome(self);
        intention_push(self, (intention){FOR_A_TASK, index, .given = profile->tasks[index],
                                         .began = self->memory.now, .note = record->note,
                                         .home = self->memory.here});
        job_of(&self->task)->sleeps = true;
        way_review(self);
        if (task_pursue(self) == WORKING)
            return true;
        intention_pop(self);
        if (self->doing.state == DEED_NONE && ended.state != DEED_UNDER_WAY &&
            self->doing.verb == ended.verb)
            self->doing.state = ended.state;
    }
    return false;
}

static bool step_out_of_harm(mind *self) {
    const atlas *memory = &self->memory;
    if (!mind_is_in_harm(self) || mind_is_going(self))
        return false;
    vec_each (exit, door_map_exits(&memory->doors, memory->here)) {
        const doorway *door = &memory->doors.doorways.items[*exit];
        if (way_is_plain(self, door) && !memory->places.items[door->to].unreachable)
            return mind_go_to(self, door->to, (motive){.text = "to get away from harm"}) == WORKING;
    }
    return false;
}

/* With nothing to do, it waits where its first standing job has work. */
static void stand_by(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    task_record *first = NULL;
    for (size_t index = profile->n_tasks; index-- > 0;)
        first = self->records[index].status == TASK_STANDING ? &self->records[index] : first;
    if (!self->task.given)
        set_finished(self, !first && profile->n_routine == 0);
    if (first && self->suspended.count == 0 &&
        !(first->post != NONE && self->memory.places.items[first->post].unreachable))
        job_return_to_post(self, first);
}

static bool is_idle(const intention *task) {
    return intention_is_at_rest(task) &&
           !(task->given && task->given->kind_case == WITS__TASK__KIND_ROUTINE &&
             task->given->routine == WITS__ROUTINE__ROUTINE_WANDER);
}

/* Returns whether it has stacked work for others. */
static bool serve(mind *self) {
    bool is_wanted = self->work.waiting.count + self->work.owed.count > 0;
    if (!is_wanted || self->task.purpose > FOR_A_REQUEST)
        return false;
    /* Or two who ask each other would wait for ever. */
    if (request_so_far(&self->task)->stage == REQUEST_AGREED)
        return service_take_up(self, request_of(&self->task)->worker);
    if (!intention_is_at_rest(&self->task) ||
        (self->task.purpose == FOR_A_REQUEST && !self->task.began))
        return false;
    if (self->task.purpose == FOR_A_REQUEST) {
        cut_short(self, DONE, "there is other work");
        return true;
    }
    forget_outcome(self);
    return service_take_up(self, NULL);
}

/* A part that is to open a door is over as soon as there is another way. */
static progress pursue(mind *self) {
    const intention *task = &self->task;
    way_review(self);
    if (task->opens_lock && task->lock_bars != NONE && task->began &&
        !id_list_has(&self->way.barred, task->lock_bars))
        return DONE;
    set_finished(self, false);
    return task->began || begin(self) ? task_pursue(self) : GAVE_UP;
}

/* Works on the top intention, and on whatever its end uncovers, until one is busy. A need's own
 * work and a lesson's are left to them. */
static void work(mind *self) {
    while (!self->ongoing && (self->task.purpose != FOR_A_NEED || self->task.is_part)) {
        if (heed_the_time(self))
            continue;
        if (self->suspended.count == 0)
            turn_to_next_task(self);
        bool is_free = self->task.purpose == FOR_A_TASK &&
                       (self->suspended.count == 0 || self->task.is_part) &&
                       (self->task.began ? intention_is_at_rest(&self->task) ||
                                               task_course_of(self->task.given) != ENDS
                                         : self->suspended.count == 0);
        bool is_busy = is_free && wake_standing_jobs(self);
        if (!is_busy && serve(self))
            continue;
        progress state = is_busy || !self->task.given ? WORKING : pursue(self);
        if (state == WORKING && !is_busy && !self->next_part && is_idle(&self->task)) {
            way_review(self);
            if (!step_out_of_harm(self) && self->task.purpose == FOR_A_TASK)
                stand_by(self);
        }
        bool was_reacting = self->task.purpose == FOR_A_REACTION && !self->task.is_part;
        if (self->next_part)
            begin_next_part(self);
        else if (state == WORKING)
            return;
        else
            end(self, state);
        if (was_reacting && state != WORKING)
            react(self);
    }
}

/* A task sees how its last action ended before an urge can interrupt it. */
static void get_on(mind *self) {
    for (;;) {
        if (self->task.purpose == FOR_A_NEED && self->task.is_part && needs_are_met(self))
            drop_parts(self);
        work(self);
        bool was_on_errand = self->task.purpose == FOR_A_NEED;
        if (self->ongoing || self->task.purpose > FOR_A_NEED ||
            (was_on_errand && self->task.is_part))
            return;
        way_review(self);
        bool is_busy = needs_pursue(self);
        if (is_busy) /* The errand's action cancels the task's. */
            intention_at(self, 1)->step_acted = false;
        if (self->next_part) {
            begin_next_part(self);
            continue;
        }
        if (is_busy)
            return;
        errand_end(self);
        if (was_on_errand && !mind_is_going(self))
            self->doing.state = DEED_NONE;
        if (was_on_errand)
            work(self);
        return;
    }
}

/* So does either before a lesson can. */
void intentions_pursue(mind *self, const Wits__Percept *percept) {
    react(self);
    while (heed_the_time(self))
        continue;
    if (!self->ongoing && (self->doing.state != DEED_UNDER_WAY || mind_is_going(self)))
        get_on(self);
    lessons_hear(self, percept);
    for (;;) {
        if (!self->ongoing && self->task.purpose < FOR_A_LESSON &&
            wits_profile(self->agent)->teaches)
            teaching_offer(self);
        if (!self->ongoing || lesson_continue(self))
            break;
        get_on(self);
    }
    if (self->must_stop)
        mind_act(self, (wits_action){"wait", .ticks = 1},
                 (motive){.text = "to break off what it was doing"});
    self->must_stop = false;
}
