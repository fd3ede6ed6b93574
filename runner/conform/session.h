/* One start of the program under test, with this process in the broker's place. Faults are
 * explained in words that follow "it", as in "did not answer". */
#pragma once

#include "broker/sockets/router.h"
#include "runner/processes/children.h"

/* The program, and how it is to be reached. */
typedef struct {
    const char *const *words; /* Its command. Ends in NULL. */
    bool connects_by_tcp, speaks_json;
    bool is_shared; /* One copy speaks JSON for all the seats. */
} candidate;

typedef struct {
    const candidate *program;
    arena memory;
    char *folder, *token;
    router *socket;
    child_list children;
    int lifeline[2];
    buffer address;
    error ending;  /* How the program ended; empty while it runs. */
    error verdict; /* What the relay said of a program that speaks JSON, if anything. */
} session;

/* Call session_close whether or not this succeeds. Borrows the program. */
bool session_open(session *self, const candidate *program, double deadline_seconds, error *err);
void session_close(session *self, bool show_last_words);

/* The next frame, if it is sound. Otherwise NULL, and `err` says what came instead of `awaited`. */
const Wits__ToBroker *session_receive(session *self, const char *awaited, double seconds,
                                      error *err);

/* Fails if the relay has found fault with the program. */
bool session_check_verdict(const session *self, error *err);

/* `future` adds a field that no version of the protocol has yet. `frame` may then be NULL. */
void session_send(session *self, const Wits__FromBroker *frame, bool future);

/* Waits for the program to exit. Any frame that it sends meanwhile is left in `stray`. */
bool session_await_exit(session *self, double seconds, const Wits__ToBroker **stray);
