/* Tells a program that waits for us from one that is slow, by what the kernel says it is doing. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Whether nothing but more input on this pipe can wake the process or any that it started. It says
 * no when in doubt, as for a thread that might be asleep on a timer or a socket. */
bool process_is_stalled(pid_t pid, int pipe_end);
