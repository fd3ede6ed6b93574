/* One step of a job: find what it names, then act. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"
#include "common/logic/parse.h"
#include "common/logic/scene.h"

/* A target can move away between being found and being reached, so a step gets a few tries. */
enum { TRIES_PER_STEP = 3 };

static const char *name_for(mind *self, const char *written) {
    const job_state *job = job_of(&self->task);
    uint32_t variable = job->has_query && *written ? query_variable(&job->query, written) : NONE;
    if (variable != NONE)
        return symbols_text(&self->commons->words, job->match[variable]);
    if (text_equal(written, SELF_VARIABLE))
        return self->memory.own_name;
    return job->it != NONE && text_equal(written, "it") ? atlas_thing_name(&self->memory, job->it)
                                                        : written;
}

static progress take_in_hand(mind *self, const char *name) {
    uint32_t thing = names_find(&self->memory.thing_names, name);
    if (thing != NONE && atlas_holds(&self->memory, thing))
        return DONE;
    progress state = find_named(self, name);
    return state == DONE ? mind_act(self, (wits_action){"take", .target = name}, (motive){0})
                         : state;
}

static progress open_if_closed(mind *self, const char *name) {
    uint32_t thing = names_find(&self->memory.thing_names, name);
    bool is_closed =
        thing != NONE && self->memory.things.items[thing].seen->lid == WITS__LID__LID_CLOSED;
    return is_closed ? mind_open(self, thing, (motive){0}) : DONE;
}

/* Whatever must be so before the step's own action can start. */
static progress prepare(mind *self, const Wits__Step *step, wits_action action) {
    if (text_equal(action.verb, "say") && *action.target)
        return find_person(self, action.target, true);
    bool carries = text_equal(step->verb, "put") || text_equal(step->verb, "give");
    const char *in_hand = carries ? action.target : action.other;
    const char *destination = carries ? action.other : action.target;
    if (step->target_is_place || step->other_is_place)
        atlas_place(&self->memory, destination);
    if (step->target_is_agent || text_equal(step->verb, "give"))
        atlas_person(&self->memory, destination);
    progress state = *in_hand ? take_in_hand(self, in_hand) : DONE;
    /* A step that names no destination is meant for the place that the job is being done in. */
    if (state == DONE && *destination)
        state = find_named(self, destination);
    else if (state == DONE && job_of(&self->task)->site != NONE)
        state = mind_go_to(self, job_of(&self->task)->site, (motive){0});
    return state == DONE && text_equal(step->verb, "put") && !step->on_top
               ? open_if_closed(self, destination)
               : state;
}

static void explain_message(mind *self, Wits__Message *message, const char *text) {
    wits_set_text(self->agent, message, text);
    Wits__Note *reason =
        mind_remark(self, WITS__SOURCE__SOURCE_REASONED, "the job has a message to send");
    reason->message_id = message->id;
    notebook_add_cause(&self->memory.notes, reason, job_of(&self->task)->match_note);
}

static void send_text(mind *self, const Wits__Step *step, const char *to) {
    Wits__Act inform = WITS__ACT__ACT_INFORM;
    const Wits__Ties *own = self->memory.ties;
    if (!*step->along)
        explain_message(self,
                        text_equal(step->verb, "say") ? wits_say(self->agent, to, inform)
                        : *to                         ? wits_mail(self->agent, to, inform)
                              : wits_publish(self->agent, step->other, inform),
                        step->text);
    for (size_t i = 0; *step->along && own && i < own->n_ties; i++)
        if (text_equal(own->ties[i]->by, step->along))
            explain_message(self, wits_mail(self->agent, own->ties[i]->to, inform), step->text);
}

/* DONE or GAVE_UP if the action that has just ended decides the step. */
static progress judge_outcome(mind *self, const Wits__Step *step) {
    job_state *job = job_of(&self->task);
    const deed *ended = &self->doing;
    bool was_the_step = self->task.step_acted;
    if (ended->state == DEED_UNDER_WAY)
        return WORKING;
    self->task.step_acted = false;
    /* A cry or a greeting needs no hearer. */
    bool was_a_cry = self->task.purpose >= FOR_THE_ROUTINE && ended->state == DEED_FAILED &&
                     text_equal(step->verb, "say") && !*step->target;
    if ((ended->state == DEED_SUCCEEDED || was_a_cry) && was_the_step)
        return DONE;
    bool was_seeking = !was_the_step && text_equal(ended->verb ? ended->verb : "", "go");
    if (ended->state != DEED_FAILED || was_seeking || text_equal(step->verb, "get") ||
        step->task.len > 0)
        return WORKING;
    /* It waits its turn, uses another, or fetches the key. */
    if (ended->cause == FAILURE_FULL || step->target_is_type ||
        (ended->cause == FAILURE_LOCKED && !was_the_step))
        return WORKING;
    bool may_pass = ended->cause == FAILURE_NOT_HERE || ended->cause == FAILURE_NO_WAY_THERE ||
                    ended->cause == FAILURE_CLOSED;
    if (may_pass && ++job->step_failures < TRIES_PER_STEP)
        return WORKING;
    return give_up(self, "could not %s%s%s: %s", ended->verb, *ended->target ? " " : "",
                   ended->target, ended->reason);
}

static progress do_inner_task(mind *self, const Wits__Step *step) {
    job_state *job = job_of(&self->task);
    if (job->awaits_part) {
        job->awaits_part = false;
        job->site = self->memory.here;
        /* What came of one step is no account of the steps that follow it. */
        if (self->task.part_ended == DONE && job->step + 1 < job_given(self)->n_steps)
            intention_forget_account(&self->task);
        return self->task.part_ended;
    }
    const Wits__Task *inner = task_decode(self, step->task, account_of(&self->task));
    binding_list values =
        mind_list_values(self, job->has_query ? &job->query : &(rule){0}, job->match);
    if (job->it != NONE)
        values.items[values.count++] =
            (binding){"it", constant_atom(atlas_thing_name(&self->memory, job->it))};
    intention *part = inner ? mind_begin_part(self, task_bind(self, inner, values)) : NULL;
    if (part && job->has_query)
        part->last_word = job->match_note;
    job->awaits_part = job->has_changed_things = part != NULL;
    return part ? WORKING : GAVE_UP;
}

/* A tool is got first, or the nearest thing would change with every step towards it. */
static progress choose_target(mind *self, const Wits__Step *step, wits_action *action) {
    bool needs_a_tool = *action->other && !text_is_among(step->verb, WORDS("put", "give"));
    progress state = needs_a_tool ? take_in_hand(self, action->other) : DONE;
    uint32_t thing = NONE;
    if (state == DONE && text_is_among(step->verb, WORDS("take", "put", "give")))
        state = find_and_take(self, step->target, 1, &self->task.used_up, &thing);
    else if (state == DONE)
        state = find_for_use(self, step->target, step->verb, &thing);
    action->target = state == DONE ? atlas_thing_name(&self->memory, thing) : "";
    return state;
}

progress job_do_step(mind *self, const Wits__Step *step) {
    job_state *job = job_of(&self->task);
    progress state = judge_outcome(self, step);
    if (state != WORKING || self->task.step_acted)
        return state;
    if (step->task.len > 0)
        return do_inner_task(self, step);
    if (text_equal(step->verb, "get")) {
        job->it_came_from = self->memory.here;
        return find_and_take(self, step->target, step->count, &self->task.used_up, &job->it);
    }
    bool is_question = text_equal(step->verb, "ask");
    wits_action action = {is_question ? "say" : step->verb, name_for(self, step->target),
                          name_for(self, step->other), step->on_top != 0, .ticks = step->ticks};
    if (step->target_is_type && (state = choose_target(self, step, &action)) != DONE)
        return state;
    if (text_equal(step->verb, "mail")) {
        send_text(self, step, action.target);
        return DONE;
    }
    if (text_equal(step->verb, "take"))
        return take_in_hand(self, action.target);
    state = step->target_is_group ? DONE : prepare(self, step, action);
    if (state != DONE)
        return state;
    if (text_equal(step->verb, "go") &&
        names_find(&self->memory.place_names, action.target) != NONE)
        return DONE;
    if (text_equal(step->verb, "say"))
        send_text(self, step, action.target);
    if (is_question)
        ask_where(self, action.target,
                  (quarry){commonsense_thing(self->commons->sense, step->text), NULL});
    state = mind_act(self, action, (motive){0});
    self->task.step_acted =
        self->doing.state == DEED_UNDER_WAY && text_equal(self->doing.verb, action.verb);
    return state;
}
