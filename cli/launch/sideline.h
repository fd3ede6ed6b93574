/* Work that a thread gets on with, at a low priority, while its owner waits for something else. */
#pragma once

#include <stdbool.h>

typedef struct sideline sideline;

/* Does a short piece of the work. Returns false if there is none just now. */
typedef bool sideline_work(void *context);

/* The context is the thread's until sideline_stop. NULL if no thread can be started. */
sideline *sideline_start(sideline_work *work, void *context);

/* Waits for the piece under way, and leaves the rest to the caller. NULL is harmless. */
void sideline_stop(sideline *self);
