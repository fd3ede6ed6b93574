/* An ordinary client of the broker, whose agents are played by a program that speaks JSON. */
#pragma once

#include <stdbool.h>

#include "common/base/error.h"

typedef struct {
    const char *const *words; /* The program's command. Ends in NULL. */
    /* Otherwise each agent has a copy to itself, so that packing cannot change a result. */
    bool is_shared;
    double exit_seconds; /* How long a copy may go on after its input has ended. 0 for ever. */
    bool is_launched;    /* This process leads a group, and is sent SIGHUP if its parent dies. */
} relay_options;

bool relay_serve(const relay_options *options, error *err);
