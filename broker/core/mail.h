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
} letter;

typedef struct {
    Wits__Percept *percept; /* Only its messages, bounces and directory. NULL if it is empty. */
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
void post_request_directory(post_office *self, uint32_t from);

/* Fills the mailboxes, and adds an event for each delivery and bounce. */
void post_deliver(post_office *self, Wits__Post *events);

/* Empties the mailboxes, and frees what post_deliver made. */
void post_clear(post_office *self);
