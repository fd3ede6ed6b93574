/* Messages that must reach one agent, by whichever way there is. */
#include "agents/builtin/mind.h"
#include "common/base/text.h"

enum { MOST_OWED = 1000 };

Wits__Message *mind_draft(mind *self, const char *to, Wits__Act act, const char *conversation,
                          const char *detail) {
    arena *memory = &self->commons->step_memory;
    Wits__Message *draft = wire_new(memory, message);
    draft->to = arena_text(memory, to);
    draft->act = act;
    draft->conversation = arena_text(memory, conversation);
    if (detail && *detail) {
        draft->content_case = WITS__MESSAGE__CONTENT_TEXT;
        draft->text = arena_text(memory, detail);
    }
    return draft;
}

bool mind_hears(const mind *self, const char *person) {
    uint32_t known = names_find(&self->memory.person_names, person);
    return known != NONE && self->memory.people.items[known].in_earshot;
}

static Wits__Note *remark(mind *self, Wits__Source source) {
    return wits_profile(self->agent)->is_of_0_1_0
               ? wire_new(self->memory.notes.memory, note)
               : notebook_add(&self->memory.notes, WITS__NOTE__CHANGE_REMARK, source);
}

Wits__Note *mind_explain(mind *self, const Wits__Message *sent, const char *reason) {
    Wits__Note *note = remark(self, WITS__SOURCE__SOURCE_REASONED);
    note->remark = wire_text(reason);
    note->message_id = sent->id;
    return note;
}

uint64_t mind_note_hearing(mind *self, const Wits__Message *heard, const char *what) {
    Wits__Note *note = remark(self, WITS__SOURCE__SOURCE_TOLD);
    note->remark = wire_text(mind_phrase(self, "it hears %s", what));
    notebook_credit(note, heard);
    note->origin = arena_text(&self->commons->step_memory, heard->sender); /* It may be freed. */
    return note->id;
}

static Wits__Note *post(mind *self, const Wits__Message *draft, bool by_mail, const char *reason) {
    Wits__Message *message =
        *draft->topic ? wits_publish(self->agent, draft->topic, draft->act)
                      : (by_mail ? wits_mail : wits_say)(self->agent, draft->to, draft->act);
    Wits__Message stamped = *message;
    *message = *draft;
    message->id = stamped.id;
    message->channel = stamped.channel;
    return mind_explain(self, message, reason);
}

Wits__Note *mind_send(mind *self, const Wits__Message *draft, const char *reason) {
    bool by_mail = *draft->to && !mind_hears(self, draft->to);
    if (!by_mail || !wits_profile(self->agent)->without_mail)
        return post(self, draft, by_mail, reason);
    if (self->work.owed.count < MOST_OWED)
        vec_push(&self->work.owed, wire_clone(&draft->base));
    return mind_remark(self, WITS__SOURCE__SOURCE_REASONED,
                       mind_phrase(self, "it has something to tell %s", draft->to));
}

Wits__Note *mind_reply(mind *self, const Wits__Message *heard, Wits__Message *draft,
                       const char *reason) {
    draft->to = arena_text(&self->commons->step_memory, heard->sender);
    draft->conversation = arena_text(&self->commons->step_memory, heard->conversation);
    bool is_near = heard->channel == WITS__CHANNEL__CHANNEL_SPEECH &&
                   (mind_hears(self, heard->sender) || wits_profile(self->agent)->without_mail);
    return post(self, draft, !is_near, reason);
}

void mind_send_what_is_owed(mind *self) {
    uint32_t kept = 0;
    vec_each (draft, &self->work.owed) {
        if (!mind_hears(self, (*draft)->to)) {
            self->work.owed.items[kept++] = *draft;
            continue;
        }
        post(self, wire_copy(&self->commons->step_memory, &(*draft)->base), false,
             "it has owed this answer");
        wits__message__free_unpacked(*draft, NULL);
    }
    self->work.owed.count = kept;
}
