/* Work that a thread gets on with, at a low priority, while its owner waits for something else. */
#pragma once

#include <stdbool.h>

typedef struct background_task background_task;

/* Does a short piece of the work. Returns false if there is none just now. */
typedef bool background_task_work(void *context);

/* The context is the thread's until background_task_stop. NULL if no thread can be started. */
background_task *background_task_start(background_task_work *work, void *context);

/* Waits for the piece under way, and leaves the rest to the caller. NULL is harmless. */
void background_task_stop(background_task *self);
