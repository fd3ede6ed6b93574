/* Work for others: what it agrees to or bids for, and the word that it sends back. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"
#include "common/wire/time_of_day.h"

static bool obeys(const Wits__Profile *profile, const char *name) {
    bool is_master = profile->obeys_all;
    for (size_t i = 0; i < profile->n_obeys; i++)
        is_master |= text_equal(name, profile->obeys[i]);
    for (size_t i = 0; i < profile->n_obeys_groups; i++)
        is_master |= text_is_copy_name(name, profile->obeys_groups[i]);
    return is_master;
}

static bool offers(const Wits__Profile *profile, const char *service) {
    for (size_t i = 0; i < profile->n_offers; i++)
        if (text_equal(profile->offers[i], service))
            return true;
    return false;
}

static uint64_t estimate(mind *self, const Wits__Commission *work) {
    return task_estimate(self, work->task, names_find(&self->memory.place_names, work->place));
}

static uint64_t ticks_for_own_tasks(mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    uint64_t ticks = 0;
    for (size_t i = 0; i < profile->n_tasks; i++) {
        task_course course =
            self->records[i].status == TASK_PENDING ? task_course_of(profile->tasks[i]) : ENDS;
        if (course != ENDS)
            return course == NEVER_ENDS ? NEVER : ticks;
        ticks += self->records[i].status == TASK_PENDING
                     ? MIN(task_estimate(self, profile->tasks[i], NONE), UINT32_MAX)
                     : 0;
    }
    return ticks;
}

static uint64_t ticks_until_free(mind *self) {
    uint64_t now = wits_tick(self->agent);
    uint64_t ticks = ticks_for_own_tasks(self);
    if (ticks == NEVER)
        return NEVER;
    vec_each (each, &self->work.waiting)
        ticks += each->ticks;
    for (size_t depth = 0; intention_at(self, depth); depth++) {
        const intention *each = intention_at(self, depth);
        if (each->order)
            ticks += MIN(estimate(self, each->order->commission), UINT32_MAX);
        if (each->purpose == FOR_THE_ROUTINE && !each->is_part)
            ticks += MAX(self->habit_ends.items[each->index], now) - now;
    }
    return ticks;
}

/* As one that ends in `idle` does. */
static bool fills_its_time(mind *self, const Wits__Task *habit) {
    for (size_t i = 0; habit->kind_case == WITS__TASK__KIND_JOB && i < habit->job->n_steps; i++) {
        ProtobufCBinaryData encoded = habit->job->steps[i]->task;
        const Wits__Task *inner = encoded.len ? task_decode(self, encoded, &(error){{0}}) : NULL;
        if (inner && task_course_of(inner) != ENDS)
            return true;
    }
    return task_course_of(habit) != ENDS;
}

/* What the routine will take out of work that would else be over in so many ticks. */
static uint64_t ticks_for_routine(mind *self, uint64_t ticks) {
    const Wits__Profile *profile = wits_profile(self->agent);
    const Wits__Clock *clock = self->memory.clock;
    uint64_t now = wits_tick(self->agent);
    uint64_t lost = 0;
    for (size_t i = 0; clock && i < profile->n_routine; i++) {
        const Wits__Habit *habit = profile->routine[i];
        uint64_t start = ticks_until(clock, now, habit->from_ms);
        if (start < ticks)
            lost += MIN(ticks_until(clock, now + start, habit->until_ms),
                        fills_its_time(self, habit->task) ? NEVER
                                                          : task_estimate(self, habit->task, NONE));
    }
    return lost;
}

static void answer(mind *self, const Wits__Message *heard, Wits__Act act, const char *detail,
                   uint64_t cause) {
    Wits__Note *note = mind_reply(self, heard, mind_draft(self, "", act, "", detail),
                                  detail ? detail : "it takes such work");
    notebook_add_cause(&self->memory.notes, note, cause);
}

static uint64_t note_hearing(mind *self, const Wits__Message *message, const char *what) {
    atlas_hear_from(&self->memory, message->sender, message->commission->place);
    Wits__Note *note = NOTE(&self->memory.notes, REMARK, TOLD);
    note->remark = wire_text(
        mind_phrase(self, "%s %s \"%s\"", message->sender, what, message->commission->task->title));
    notebook_credit(note, message);
    return note->id;
}

static void bid(mind *self, const Wits__Message *call) {
    uint64_t heard = note_hearing(self, call, "calls for bids to");
    uint64_t wait = ticks_until_free(self);
    uint64_t ticks = wait == NEVER ? NEVER : estimate(self, call->commission);
    if (ticks == NEVER) {
        answer(self, call, WITS__ACT__ACT_REFUSE,
               wait == NEVER ? "it will never be free" : "it sees no way to do that", heard);
        return;
    }
    ticks = MIN(ticks, UINT32_MAX) + ticks_for_routine(self, wait + MIN(ticks, UINT32_MAX));
    Wits__Message *draft = mind_draft(self, "", WITS__ACT__ACT_PROPOSE, "", NULL);
    draft->content_case = WITS__MESSAGE__CONTENT_BID;
    draft->bid = wire_new(&self->commons->step_memory, bid);
    draft->bid->ticks = wait + ticks;
    Wits__Note *note =
        mind_reply(self, call, draft,
                   mind_phrase(self, "it could start in %llu ticks, and would take %llu",
                               (unsigned long long)wait, (unsigned long long)ticks));
    notebook_add_cause(&self->memory.notes, note, heard);
}

static void accept_order(mind *self, const Wits__Message *order, uint64_t note) {
    bool bids = wits_profile(self->agent)->n_offers > 0 && self->memory.here != NONE;
    vec_push(&self->work.waiting,
             (commission){wire_clone(&order->base), note,
                          bids ? MIN(estimate(self, order->commission), UINT32_MAX) : 0});
}

static void take_order(mind *self, const Wits__Message *order) {
    const Wits__Profile *profile = wits_profile(self->agent);
    bool is_request = order->act == WITS__ACT__ACT_REQUEST;
    uint64_t heard = note_hearing(self, order, is_request ? "asks it to" : "accepts its bid to");
    const char *objection = is_request && !obeys(profile, order->sender)
                                ? mind_phrase(self, "it takes no requests from %s", order->sender)
                            : !is_request && !offers(profile, order->commission->service)
                                ? "it does not offer that"
                            : self->work.waiting.count == MOST_WAITING ? "it has too much to do"
                                                                       : NULL;
    if (objection || is_request)
        answer(self, order, objection ? WITS__ACT__ACT_REFUSE : WITS__ACT__ACT_AGREE, objection,
               heard);
    if (!objection)
        accept_order(self, order, heard);
}

static bool is_of(const Wits__Message *order, const Wits__Message *message) {
    return order && text_equal(order->sender, message->sender) &&
           text_equal(order->conversation, message->conversation);
}

static commission take_from_queue(dealings *work, commission *which) {
    commission taken = *which;
    memmove(which, which + 1,
            (size_t)(work->waiting.items + --work->waiting.count - which) * sizeof *which);
    return taken;
}

bool service_follow_up(mind *self, const Wits__Message *message) {
    bool cancels = message->act == WITS__ACT__ACT_CANCEL;
    vec_each (each, &self->work.waiting) {
        if (!is_of(each->order, message))
            continue;
        if (cancels)
            wits__message__free_unpacked(take_from_queue(&self->work, each).order, NULL);
        return true;
    }
    for (size_t depth = 0; intention_at(self, depth); depth++) {
        intention *each = intention_at(self, depth);
        each->is_cancelled |= cancels && is_of(each->order, message);
        if (is_of(each->order, message))
            return true;
    }
    return false;
}

/* Plain words that ask for nothing need no answer, and nor does an answer. */
static bool is_beyond_it(const Wits__Message *message) {
    Wits__Message__ContentCase content = message->content_case;
    bool is_foreign =
        content == WITS__MESSAGE__CONTENT_DATA || content == WITS__MESSAGE__CONTENT_JSON;
    switch (message->act) {
    case WITS__ACT__ACT_QUERY:
    case WITS__ACT__ACT_QUERY_REF:
        return is_foreign || content <= WITS__MESSAGE__CONTENT_TEXT;
    case WITS__ACT__ACT_REQUEST:
    case WITS__ACT__ACT_CFP:
    case WITS__ACT__ACT_ACCEPT_PROPOSAL:
        return content != WITS__MESSAGE__CONTENT_INVITATION &&
               content != WITS__MESSAGE__CONTENT_LESSON;
    case WITS__ACT__ACT_REQUEST_WHEN:
    case WITS__ACT__ACT_REQUEST_WHENEVER:
    case WITS__ACT__ACT_QUERY_IF:
    case WITS__ACT__ACT_SUBSCRIBE:
    case WITS__ACT__ACT_PROPAGATE:
    case WITS__ACT__ACT_PROXY:
        return true;
    default:
        return is_foreign && message->act != WITS__ACT__ACT_NOT_UNDERSTOOD;
    }
}

static void hear(mind *self, const Wits__Message *message) {
    bool is_by_name = text_equal(message->to, self->memory.own_name);
    Wits__Act act = message->act;
    error fault = {"it cannot read that"};
    bool is_work = message->content_case == WITS__MESSAGE__CONTENT_COMMISSION &&
                   task_check(message->commission->task, &fault);
    if ((*message->to && !is_by_name) || requests_hear(self, message))
        return;
    if (is_work && act == WITS__ACT__ACT_CFP &&
        offers(wits_profile(self->agent), message->commission->service))
        bid(self, message);
    else if (is_by_name && is_work && act == WITS__ACT__ACT_CFP)
        answer(self, message, WITS__ACT__ACT_REFUSE, "it does not offer that", 0);
    else if (is_by_name && is_work &&
             (act == WITS__ACT__ACT_REQUEST || act == WITS__ACT__ACT_ACCEPT_PROPOSAL))
        take_order(self, message);
    else if (is_by_name && !service_follow_up(self, message) && is_beyond_it(message))
        answer(self, message, WITS__ACT__ACT_NOT_UNDERSTOOD, mind_phrase(self, "%s", fault.message),
               0);
}

void service_hear(mind *self, const Wits__Percept *percept) {
    for (size_t i = 0; i < percept->n_messages; i++)
        hear(self, percept->messages[i]);
    for (size_t i = 0; i < percept->n_bounces; i++)
        requests_take_bounce(self, percept->bounces[i]);
    mind_send_what_is_owed(self);
}

/* Where there is no mail, it goes to say how the work ended. */
static void seek_hearer(mind *self, const char *name) {
    arena *memory = &self->commons->step_memory;
    Wits__Task *task = wire_new(memory, task);
    Wits__Step *step = wire_new(memory, step);
    step->verb = "go";
    step->target = wire_text(name);
    step->target_is_agent = true;
    task->title = arena_format(memory, "find %s, to answer", name);
    task->kind_case = WITS__TASK__KIND_JOB;
    task->job = wire_new(memory, job);
    wire_append(memory, task->job, steps, step);
    intention_push(self, (intention){FOR_A_REQUEST, .own_copy = wire_clone(&task->base)});
}

bool service_take_up(mind *self, const char *from) {
    if (!from && self->work.owed.count > 0) {
        seek_hearer(self, (*self->work.owed.items)->to);
        return true;
    }
    vec_each (each, &self->work.waiting) {
        if (from && !text_equal(from, each->order->sender))
            continue;
        commission next = take_from_queue(&self->work, each);
        intention_push(self,
                       (intention){FOR_A_REQUEST,
                                   .own_copy = wire_clone(&next.order->commission->task->base),
                                   .order = next.order, .note = next.note});
        return true;
    }
    return false;
}

static void drop_owed(mind *self, const char *to) {
    uint32_t kept = 0;
    vec_each (draft, &self->work.owed) {
        if (text_equal((*draft)->to, to))
            wits__message__free_unpacked(*draft, NULL);
        else
            self->work.owed.items[kept++] = *draft;
    }
    self->work.owed.count = kept;
}

void service_report(mind *self, progress state, uint64_t note) {
    const Wits__Message *order = self->task.order;
    const char *account = account_so_far(&self->task);
    if (!order) {
        drop_owed(self, self->task.given->job->steps[0]->target);
    } else if (!*order->sender) {
        vec_push(&self->work.receipts, (receipt){order->id, state, memory_copy_text(account)});
    } else if (!self->task.is_cancelled) {
        Wits__Message *draft = mind_draft(
            self, order->sender, state == DONE ? WITS__ACT__ACT_INFORM : WITS__ACT__ACT_FAILURE,
            order->conversation, *account || state != DONE ? account : JUST_DONE);
        notebook_add_cause(&self->memory.notes, mind_send(self, draft, "the work has ended"), note);
    }
}

void dealings_free(dealings *self) {
    vec_each (each, &self->waiting)
        wits__message__free_unpacked(each->order, NULL);
    vec_each (draft, &self->owed)
        wits__message__free_unpacked(*draft, NULL);
    vec_each (each, &self->receipts)
        free(each->account);
    vec_free(&self->waiting);
    vec_free(&self->owed);
    vec_free(&self->receipts);
}
