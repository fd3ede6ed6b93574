/* Tells on stderr how far the reading of a long file has come. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *path;
    double due_seconds;
    bool is_shown; /* On a terminal's current line. */
} progress_meter;

progress_meter progress_start(const char *path);

/* Prints only now and then. `fraction` is 0 if the file's length is unknown. */
void progress_show(progress_meter *self, unsigned long line, double fraction);
void progress_end(progress_meter *self);
