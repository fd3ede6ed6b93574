/* How the libraries of Wits report a failure. */
#pragma once

typedef enum {
    WITS_OK,
    WITS_BAD_INPUT,      /* Also for work that is past a limit. */
    WITS_NO_KNOWLEDGE,   /* The base cannot be found or read. */
    WITS_NO_EXPLANATION, /* The theory does not prove the example. */
    WITS_RUN_FAILED,     /* An agent or the world of a simulation could not go on. */
    WITS_NO_MEMORY,      /* Only from a game. */
} wits_status;

typedef struct {
    wits_status status;
    char message[1024];
} wits_error;
