#include "broker/core/mail.h"

#include "common/base/limits.h"
#include "common/base/text.h"

#define MAX_MAILBOX_BYTES (8 * MIB)
#define BOUNCE(cause) WITS__BOUNCE_CAUSE__BOUNCE_CAUSE_##cause

void post_free(post_office *self) {
    vec_free(&self->letters);
    vec_free(&self->filled);
    arena_free(&self->memory);
    vec_free(&self->mailboxes);
}

static Wits__BounceCause find_fault(const post_office *self, const Wits__Message *message,
                                    size_t rank) {
    bool is_mail = message->channel == WITS__CHANNEL__CHANNEL_MAIL;
    if (rank >= self->plan->quota)
        return BOUNCE(OVER_QUOTA);
    if (wits__message__get_packed_size(message) > MAX_MESSAGE_BYTES)
        return BOUNCE(TOO_LARGE);
    if (is_mail && self->plan->mail_forbidden)
        return BOUNCE(MAIL_FORBIDDEN);
    if (is_mail ? !*message->to == !*message->topic : *message->topic != '\0')
        return BOUNCE(BAD_ADDRESS);
    if (message->content_case == WITS__MESSAGE__CONTENT_JSON && !*message->json)
        return BOUNCE(BAD_JSON);
    return BOUNCE(UNSPECIFIED);
}

/* A bounce quotes the address and the conversation, which may be what was too large. */
static char *shortened(arena *memory, const char *text) {
    return arena_text_part(memory, text, text_valid_length(text, strnlen(text, MAX_NAME_BYTES)));
}

bool post_accept(post_office *self, uint32_t from, Wits__Message *message, size_t rank) {
    letter posted = {from, NULL, find_fault(self, message, rank)};
    if (posted.cause != BOUNCE(UNSPECIFIED)) {
        posted.message = wire_new(&self->memory, message);
        posted.message->id = message->id;
        posted.message->to = shortened(&self->memory, *message->to ? message->to : message->topic);
        posted.message->conversation = shortened(&self->memory, message->conversation);
    } else if (message->channel == WITS__CHANNEL__CHANNEL_MAIL) {
        posted.message = wire_copy(&self->memory, &message->base);
    }
    if (posted.message)
        vec_push(&self->letters, posted);
    return posted.cause == BOUNCE(UNSPECIFIED);
}

void post_request_directory(post_office *self, uint32_t from, char *const *services, size_t count) {
    letter request = {.sender = from};
    for (size_t i = 0; i < count; i++)
        wire_append(&self->memory, &request, services, arena_text(&self->memory, services[i]));
    vec_push(&self->letters, request);
}

static bool is_present(const post_office *self, uint32_t agent) {
    return self->who->listings.items[agent].present;
}

static Wits__Percept *open_mailbox(post_office *self, uint32_t agent) {
    mailbox *box = &self->mailboxes.items[agent];
    if (!box->percept) {
        box->percept = wire_new(&self->memory, percept);
        vec_push(&self->filled, agent);
    }
    return box->percept;
}

void post_ring(post_office *self, uint32_t agent, const char *name) {
    Wits__Percept *percept = is_present(self, agent) ? open_mailbox(self, agent) : NULL;
    if (percept && *name)
        wire_append(&self->memory, percept, alarms, arena_text(&self->memory, name));
}

static Wits__Event *new_event(post_office *self, const char *kind, const letter *about) {
    Wits__Event *event = wire_new(&self->memory, event);
    event->kind = wire_text(kind);
    event->agent = wire_text(roster_name(&self->who->agents, about->sender));
    return event;
}

/* The journal gets the bounce even if its sender has left. */
static void bounce(post_office *self, const letter *lost, Wits__BounceCause cause, uint32_t copies,
                   Wits__Post *events) {
    Wits__Event *event = new_event(self, "bounce", lost);
    event->bounce = wire_new(&self->memory, bounce);
    event->bounce->message_id = lost->message->id;
    event->bounce->cause = cause;
    event->bounce->to = *lost->message->to ? lost->message->to : lost->message->topic;
    event->bounce->conversation = lost->message->conversation;
    event->bounce->copies = copies;
    wire_append(&self->memory, events, events, event);
    if (!is_present(self, lost->sender))
        return;
    Wits__Percept *percept = open_mailbox(self, lost->sender);
    wire_append(&self->memory, percept, bounces, event->bounce);
}

static void deliver_to(post_office *self, const letter *posted, const id_list *recipients,
                       Wits__Post *events) {
    Wits__Event *event = new_event(self, "mail", posted);
    event->message = posted->message;
    size_t bytes = wits__message__get_packed_size(posted->message);
    bool to_topic = *posted->message->topic != '\0';
    uint32_t overflowed = 0;
    vec_each (agent, recipients) {
        if (!is_present(self, *agent) || (to_topic && *agent == posted->sender))
            continue;
        Wits__Percept *percept = open_mailbox(self, *agent);
        mailbox *box = &self->mailboxes.items[*agent];
        if (percept->n_messages >= self->plan->mailbox || box->bytes + bytes > MAX_MAILBOX_BYTES) {
            overflowed++;
            continue;
        }
        box->bytes += bytes;
        wire_append(&self->memory, percept, messages, posted->message);
        wire_append(&self->memory, event, recipients,
                    wire_text(roster_name(&self->who->agents, *agent)));
    }
    if (event->n_recipients > 0)
        wire_append(&self->memory, events, events, event);
    if (overflowed > 0)
        bounce(self, posted, BOUNCE(MAILBOX_FULL), overflowed, events);
    else if (event->n_recipients == 0)
        bounce(self, posted, to_topic ? BOUNCE(NO_SUBSCRIBER) : BOUNCE(ABSENT), 1, events);
}

static void deliver(post_office *self, const letter *posted, Wits__Post *events) {
    uint32_t named = roster_find(&self->who->agents, posted->message->to);
    if (posted->cause != BOUNCE(UNSPECIFIED))
        bounce(self, posted, posted->cause, 1, events);
    else if (*posted->message->topic)
        deliver_to(self, posted, directory_subscribers(self->who, posted->message->topic), events);
    else if (named == NONE)
        bounce(self, posted, BOUNCE(UNKNOWN_NAME), 1, events);
    else
        deliver_to(self, posted, &(id_list){&named, 1, 1}, events);
}

/* Without mail, agents are to learn of each other by meeting. */
static Wits__Directory *look_up(post_office *self, const letter *request, Wits__Directory **whole) {
    if (self->plan->mail_forbidden)
        return wire_new(&self->memory, directory);
    if (request->n_services > 0)
        return directory_look_up(self->who, &self->memory, request->services, request->n_services);
    return *whole = *whole ? *whole : directory_to_wire(self->who, &self->memory);
}

void post_deliver(post_office *self, Wits__Post *events) {
    Wits__Directory *whole = NULL;
    vec_each (posted, &self->letters) {
        if (posted->message)
            deliver(self, posted, events);
        else if (is_present(self, posted->sender))
            open_mailbox(self, posted->sender)->directory = look_up(self, posted, &whole);
    }
}

void post_clear(post_office *self) {
    vec_each (agent, &self->filled)
        self->mailboxes.items[*agent] = (mailbox){0};
    self->filled.count = self->letters.count = 0;
    arena_reset(&self->memory);
}
