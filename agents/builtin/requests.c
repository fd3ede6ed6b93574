/* `request`, from the asker's side: FIPA's request protocol, and its contract net. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"
#include "common/logic/scene.h"
#include "common/wire/fields.h"
#include "common/wire/services.h"

/* In ticks. Mail takes one each way. */
enum { TICKS_FOR_BIDS = 3, TICKS_FOR_CONSENT = 20, FIRST_REMINDER = 100, LAST_REMINDER = 4096 };

static Wits__Message *draft_for(mind *self, const char *to, Wits__Act act) {
    arena *memory = &self->commons->step_memory;
    const Wits__Request *wanted = self->task.given->request;
    Wits__Task *task = task_decode(self, wanted->task, account_of(&self->task));
    Wits__Message *draft = mind_draft(self, to, act, request_of(&self->task)->conversation, NULL);
    draft->content_case = WITS__MESSAGE__CONTENT_COMMISSION;
    draft->commission = wire_new(memory, commission);
    draft->commission->task = task_bind(
        self, task,
        (binding_list){&(binding){ASKER_VARIABLE, constant_atom(self->memory.own_name)}, 1});
    draft->commission->place = wire_text(atlas_place_name(&self->memory, self->memory.here));
    draft->commission->service = arena_text(memory, wanted->service);
    return draft;
}

static void send_for_task(mind *self, const Wits__Message *draft, const char *reason) {
    Wits__Note *note = mind_send(self, draft, reason);
    notebook_add_cause(&self->memory.notes, note, self->task.note);
    notebook_add_cause(&self->memory.notes, note, self->task.last_word);
}

static void await(mind *self, request_state *state, uint64_t ticks) {
    state->patience = ticks;
    state->due = wits_tick(self->agent) + ticks + mind_patience(self, 0);
}

static progress open_request(mind *self, const Wits__Request *wanted) {
    request_state *state = request_of(&self->task);
    bool has_mail = !wits_profile(self->agent)->without_mail;
    if (!task_decode(self, wanted->task, account_of(&self->task)))
        return GAVE_UP;
    if (text_equal(wanted->to, self->memory.own_name) || text_equal(wanted->to, SELF_VARIABLE))
        return give_up(self, "it cannot ask itself");
    progress nearness = *wanted->to && !has_mail ? find_person(self, wanted->to, true) : DONE;
    if (nearness != DONE)
        return nearness;
    text_replace(&state->conversation, mind_phrase(self, "%s/request %u", self->memory.own_name,
                                                   ++self->work.requests_made));
    text_replace(&state->worker, *wanted->to ? wanted->to : NULL);
    Wits__Message *draft =
        draft_for(self, wanted->to, *wanted->to ? WITS__ACT__ACT_REQUEST : WITS__ACT__ACT_CFP);
    if (!*wanted->to && has_mail)
        draft->topic = wire_text(mind_phrase(self, SERVICE_TOPIC "%s", wanted->service));
    await(self, state, *wanted->to ? TICKS_FOR_CONSENT : TICKS_FOR_BIDS);
    draft->reply_by = state->due;
    send_for_task(self, draft, "it has work for someone else");
    names_free(&state->bidders);
    state->place = self->memory.here;
    state->stage = *wanted->to ? REQUEST_ASKED : REQUEST_CALLED;
    return DONE;
}

static progress award(mind *self, const Wits__Request *wanted) {
    request_state *state = request_of(&self->task);
    if (!state->worker && names_count(&state->failed) > 0) {
        error_append(account_of(&self->task), "; nobody else bid");
        return GAVE_UP;
    }
    if (!state->worker)
        return give_up(self, "nobody who offers %s bid for it", wanted->service);
    send_for_task(self, draft_for(self, state->worker, WITS__ACT__ACT_ACCEPT_PROPOSAL),
                  mind_phrase(self, "the bid of %s, %llu ticks, is the lowest of %u", state->worker,
                              (unsigned long long)state->lowest_bid, names_count(&state->bidders)));
    vec_each (bidder, &state->bidders.entries)
        if (!text_equal(bidder->text, state->worker))
            send_for_task(self,
                          mind_draft(self, bidder->text, WITS__ACT__ACT_REJECT_PROPOSAL,
                                     state->conversation, NULL),
                          mind_phrase(self, "%s bid less", state->worker));
    state->stage = REQUEST_AGREED;
    await(self, state, MIN(state->lowest_bid, LAST_REMINDER) + FIRST_REMINDER);
    return DONE;
}

/* One who has left the world cannot say so, but mail to it comes back. */
static progress remind(mind *self) {
    request_state *state = request_of(&self->task);
    if (wits_profile(self->agent)->without_mail && state->patience >= LAST_REMINDER)
        return give_up(self, "%s did not come back", state->worker);
    if (!wits_profile(self->agent)->without_mail && !mind_hears(self, state->worker))
        send_for_task(self,
                      mind_draft(self, state->worker, WITS__ACT__ACT_QUERY, state->conversation,
                                 "is it still in hand?"),
                      "it has waited long");
    await(self, state, MIN(2 * state->patience, LAST_REMINDER));
    return DONE;
}

/* DONE if it has got to another stage. */
static progress advance(mind *self, const Wits__Request *wanted) {
    request_state *state = request_of(&self->task);
    if (state->stage == REQUEST_FAILED && !*wanted->service)
        return GAVE_UP;
    if (state->stage == REQUEST_FAILED)
        names_add(&state->failed, state->worker);
    if (state->stage == REQUEST_UNSENT || state->stage == REQUEST_FAILED)
        return open_request(self, wanted);
    if (state->due > wits_tick(self->agent)) { /* It waits where it can be found. */
        mind_wake_by(self, state->due);
        return mind_stay_at(self, state->place) == WORKING
                   ? WORKING
                   : mind_pause(self, state->due, (motive){0});
    }
    if (state->stage == REQUEST_ASKED) {
        request_cancel(self);
        return give_up(self, "%s did not answer", state->worker);
    }

    return state->stage == REQUEST_CALLED ? award(self, wanted) : remind(self);
}

progress request_pursue(mind *self, const Wits__Task *entry) {
    progress state = DONE;
    while (state == DONE && request_of(&self->task)->stage != REQUEST_DONE)
        state = advance(self, entry->request);
    return state;
}

void request_cancel(mind *self) {
    const request_state *state = request_of(&self->task);
    if (state->stage == REQUEST_ASKED || state->stage == REQUEST_AGREED)
        send_for_task(
            self, mind_draft(self, state->worker, WITS__ACT__ACT_CANCEL, state->conversation, NULL),
            "it no longer wants that done");
}

static intention *asking_in(const mind *self, const char *conversation) {
    for (size_t depth = 0; intention_at(self, depth); depth++) {
        intention *each = intention_at(self, depth);
        if (each->request && each->request->conversation &&
            text_equal(each->request->conversation, conversation))
            return each;
    }
    return NULL;
}

static void take_bid(request_state *state, const Wits__Message *message) {
    if (names_find(&state->failed, message->sender) != NONE)
        return;
    names_add(&state->bidders, message->sender);
    uint64_t ticks = message->bid->ticks;
    if (!state->worker || ticks < state->lowest_bid ||
        (ticks == state->lowest_bid && strcmp(message->sender, state->worker) < 0)) {
        text_replace(&state->worker, message->sender);
        state->lowest_bid = ticks;
    }
}

static void take_answer(mind *self, intention *asking, const Wits__Message *message) {
    request_state *state = request_of(asking);
    const char *detail = message->content_case == WITS__MESSAGE__CONTENT_TEXT &&
                                 !text_equal(message->text, JUST_DONE)
                             ? message->text
                             : "";
    Wits__Act act = message->act;
    const char *what = act == WITS__ACT__ACT_INFORM    ? "has done it"
                       : act == WITS__ACT__ACT_FAILURE ? "failed"
                       : act == WITS__ACT__ACT_REFUSE  ? "refused"
                       : act == WITS__ACT__ACT_NOT_UNDERSTOOD && state->stage == REQUEST_ASKED
                           ? "did not understand"
                           : NULL;
    if (act == WITS__ACT__ACT_AGREE && state->stage == REQUEST_ASKED) {
        state->stage = REQUEST_AGREED;
        await(self, state, FIRST_REMINDER);
    }
    if (!what)
        return;
    state->stage = act == WITS__ACT__ACT_INFORM ? REQUEST_DONE : REQUEST_FAILED;
    error_set(account_of(asking), "%s %s%s%s", message->sender, what, *detail ? ": " : "", detail);
    Wits__Note *note = NOTE(&self->memory.notes, REMARK, TOLD);
    note->remark = wire_text(mind_phrase(self, "it hears that %s %s", message->sender, what));
    notebook_credit(note, message);
    asking->last_word = note->id;
}

bool requests_hear(mind *self, const Wits__Message *message) {
    intention *asking = asking_in(self, message->conversation);
    request_state *state = asking ? request_of(asking) : NULL;
    if (state && state->stage == REQUEST_CALLED && message->act == WITS__ACT__ACT_PROPOSE &&
        message->content_case == WITS__MESSAGE__CONTENT_BID)
        take_bid(state, message);
    else if (state && (state->stage == REQUEST_ASKED || state->stage == REQUEST_AGREED) &&
             text_equal(message->sender, state->worker))
        take_answer(self, asking, message);
    return asking != NULL;
}

void requests_take_bounce(mind *self, const Wits__Bounce *bounce) {
    intention *asking = asking_in(self, bounce->conversation);
    request_state *state = asking ? request_of(asking) : NULL;

    if (!state || !state->worker || !text_equal(bounce->to, state->worker) ||
        (state->stage != REQUEST_ASKED && state->stage != REQUEST_AGREED))
        return;
    state->stage = REQUEST_FAILED;
    error_set(account_of(asking), "%s cannot be reached: %s", state->worker,
              field_enum_words(&self->commons->step_memory, &wits__bounce_cause__descriptor,
                               (int)bounce->cause));
}
