/* Mail between ticks. Every message that is posted is, one tick later, either in its recipients'
 * mailboxes or bounced to its sender. Post in order of sender and id: that order alone decides
 * what overflows. */
#pragma once

#include "broker/core/directory.h"
#include "wits/control.pb-c.h"

typedef struct {
    uint32_t sender;
    Wits__Message *message;  /* NULL for a request for the directory. */
    Wits__BounceCause cause; /* Set if it was doomed when it was posted. */
    char **services;         /* All that such a request is for, if any. */
    size_t n_services;
} letter;

typedef struct {
    Wits__Percept
        *percept; /* Only its messages, bounces, directory and alarms. NULL if it is empty. */
    size_t bytes;
} mailbox;

typedef struct {
    const Wits__Plan *plan;
    const directory *who;
    VEC(letter) letters;
    arena memory;
    VEC(mailbox) mailboxes; /* By agent. */
    id_list filled;
} post_office;

void post_free(post_office *self);

/* Takes a copy of mail. `rank` counts the sender's earlier messages of this tick. Returns false
 * if the message, mail or speech, breaks a rule and will bounce. */
bool post_accept(post_office *self, uint32_t from, Wits__Message *message, size_t rank);
/* With no service, the request is for the whole of it. */
void post_request_directory(post_office *self, uint32_t from, char *const *services, size_t count);
/* Wakes the agent if it is present, and lists the alarm if that has a name. */
void post_ring(post_office *self, uint32_t agent, const char *name);

/* Fills the mailboxes, and adds an event for each delivery and bounce. */
void post_deliver(post_office *self, Wits__Post *events);

/* Empties the mailboxes, and frees what post_deliver made. */
void post_clear(post_office *self);
