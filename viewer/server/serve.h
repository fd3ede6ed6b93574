/* The viewer's process: it answers the page, and reads on in the journal in between. */
#pragma once

#include "viewer/server/remote.h"

/* Serves until a signal, or until the launcher has gone. */
exit_status show_run(const char *folder, uint16_t port, remote live, error *err);
