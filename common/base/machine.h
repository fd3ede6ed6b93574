/* How busy this machine is. Like the clock, it is for the shells only. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Those that this process may use. */
uint32_t machine_cores(void);

/* The threads that have a processor or wait for one, besides the caller's. */
uint32_t machine_runnable(void);

/* Whether the process, or any that it started, is computing or waiting for a disk just now. */
bool process_is_busy(pid_t pid);
