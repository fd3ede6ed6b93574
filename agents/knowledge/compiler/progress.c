#include "agents/knowledge/compiler/progress.h"

#include "common/base/clock.h"
#include "common/base/output.h"
#include "common/base/streams.h"
#include "common/base/text.h"

#define CLEAR_LINE "\r\x1b[K"

/* A terminal redraws one line. A log keeps them all. */
static double seconds_between_reports(void) {
    return streams_can_redraw() ? 0.25 : 2;
}

progress_meter progress_start(const char *path) {
    return (progress_meter){path, clock_seconds() + seconds_between_reports(), false};
}

void progress_show(progress_meter *self, unsigned long line, double fraction) {
    if (clock_seconds() < self->due_seconds)
        return;
    self->due_seconds = clock_seconds() + seconds_between_reports();
    self->is_shown = streams_can_redraw();
    buffer report = {0};
    text_add_printable(&report, self->path);
    buffer_format(&report, ": line %lu", line);
    if (fraction > 0)
        buffer_format(&report, ", %.0f%%", 100 * MIN(fraction, 1));
    fprintf(stderr, self->is_shown ? CLEAR_LINE "%s" : "%s\n", buffer_text(&report));
    vec_free(&report);
}

void progress_end(progress_meter *self) {
    if (self->is_shown)
        fputs(CLEAR_LINE, stderr);
    self->is_shown = false;
}
