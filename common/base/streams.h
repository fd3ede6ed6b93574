/* The standard streams, which may be closed, full, or a pipe that nobody reads any more. */
#pragma once

#include <stdbool.h>

#include "common/base/error.h"

/* Keeps the number of a closed stream from going to a file, which would then be printed into. */
void streams_hold_places(void);

/* From now on, printing into a closed pipe only fails. A child must clear its signal mask. */
void streams_outlive_readers(void);

/* Whether all of stdout was written. If its reader has left, SIGPIPE ends the process, quietly. */
bool streams_deliver(error *err);

/* Whether stderr is a terminal on which a line can be drawn again. */
bool streams_can_redraw(void);
