#include "cli/sweep/foreman.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

#include "cli/launch/children.h"
#include "cli/streams.h"
#include "common/clock.h"
#include "common/files.h"

static size_t settled_count(const sweep *work) {
    return work->done + work->failed;
}

bool foreman_begin(foreman *self, sweep *work, error *err) {
    *self = (foreman){work, .began_at = clock_seconds(), .settled_before = settled_count(work),
                      .settled_shown = SIZE_MAX};
    self->own_program = own_program(&work->memory);
    if (!*self->own_program)
        return fail(err, "cannot find the program wits itself: %s", strerror(errno));
    self->caught = children_block_signals(&self->before);
    return true;
}

void foreman_end(foreman *self) {
    self->shown_at = -INFINITY;
    foreman_show_progress(self);
    if (!self->is_quiet && streams_can_redraw())
        fputc('\n', stderr);
    foreman_wait(self, 0);
    sigprocmask(SIG_SETMASK, &self->before, NULL);
}

void foreman_wait(foreman *self, double seconds) {
    struct timespec patience = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    for (int caught; (caught = sigtimedwait(&self->caught, NULL, &patience)) > 0;) {
        self->interruptions += caught != SIGCHLD;
        patience = (struct timespec){0};
    }
}

static void print_time_left(double seconds) {
    enum { MINUTE = 60, HOUR = 3600 };
    if (seconds < 2 * MINUTE)
        fprintf(stderr, "; about %.0f s to go", ceil(seconds));
    else if (seconds < 2 * HOUR)
        fprintf(stderr, "; about %.0f min to go", seconds / MINUTE);
    else
        fprintf(stderr, "; about %.0f h to go", seconds / HOUR);
}

void foreman_show_progress(foreman *self) {
    const double seconds_between_lines = 2;
    const sweep *work = self->work;
    size_t settled = settled_count(work);
    bool is_terminal = streams_can_redraw();
    double now = clock_seconds();
    if (self->is_quiet || settled == self->settled_shown ||
        (!is_terminal && self->settled_shown != SIZE_MAX &&
         now < self->shown_at + seconds_between_lines))
        return;
    self->shown_at = now;
    self->settled_shown = settled;
    fprintf(stderr, "%s%zu of %zu runs done", is_terminal ? "\r\033[K" : "", work->done,
            work->rows.count);
    if (work->failed > 0)
        fprintf(stderr, ", %zu failed", work->failed);
    if (settled > self->settled_before && settled < work->rows.count && !self->interruptions)
        print_time_left((now - self->began_at) / (double)(settled - self->settled_before) *
                        (double)(work->rows.count - settled));
    fputs(is_terminal ? "" : "\n", stderr);
}
