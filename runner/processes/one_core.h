/* Keeps processes that only take turns on one core. Waking another core for each message can cost
 * several times the work that the message asks for, above all in a virtual machine. */
#pragma once

#include <sched.h>
#include <stdbool.h>

typedef struct {
    bool is_held;
    int lock;
    cpu_set_t allowed_before;
} one_core;

/* Confines this thread, and what it starts from now on, to a core that no other run holds. If there
 * is none, it changes nothing. */
one_core one_core_take(void);

/* Frees this thread again. Harmless if no core is held. */
void one_core_give_back(one_core *self);
