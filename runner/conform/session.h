/* One start of the program under test, with this process in the broker's place. Faults are
 * explained in words that follow "it", as in "did not answer". */
#pragma once

#include "broker/sockets/router.h"
#include "runner/processes/children.h"

typedef struct {
    arena memory;
    char *folder, *token;
    router *socket;
    child_list children;
    int lifeline[2];
    buffer address;
    error ending; /* How the program ended; empty while it runs. */
} session;

/* Call session_close whether or not this succeeds. */
bool session_open(session *self, const char *const *words, error *err);
void session_close(session *self, bool show_last_words);

/* The next frame, if it is sound. Otherwise NULL, and `err` says what came instead of `awaited`. */
const Wits__ToBroker *session_receive(session *self, const char *awaited, double seconds,
                                      error *err);

/* `future` adds a field that no version of the protocol has yet. `frame` may then be NULL. */
void session_send(session *self, const Wits__FromBroker *frame, bool future);

/* Waits for the program to exit. Any frame that it sends meanwhile is left in `stray`. */
bool session_await_exit(session *self, double seconds, const Wits__ToBroker **stray);
