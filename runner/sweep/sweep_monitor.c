#include "runner/sweep/sweep_monitor.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/streams.h"
#include "runner/processes/children.h"

static size_t settled_count(const sweep *work) {
    return work->done + work->failed;
}

bool sweep_monitor_begin(sweep_monitor *self, sweep *work, error *err) {
    *self = (sweep_monitor){work, .began_at = clock_seconds(),
                            .settled_before = settled_count(work), .settled_shown = SIZE_MAX};
    self->own_program = own_program(&work->memory);
    if (!*self->own_program)
        return fail(err, "cannot find the program wits itself: %s", strerror(errno));
    self->caught = children_block_signals(&self->before);
    return true;
}

void sweep_monitor_end(sweep_monitor *self) {
    self->shown_at = -INFINITY;
    sweep_monitor_show_progress(self);
    if (!self->is_quiet && streams_can_redraw())
        fputc('\n', stderr);
    sweep_monitor_wait(self, 0);
    sigprocmask(SIG_SETMASK, &self->before, NULL);
}

void sweep_monitor_wait(sweep_monitor *self, double seconds) {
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

void sweep_monitor_show_progress(sweep_monitor *self) {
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
    fprintf(stderr, "%s%zu of %u runs done", is_terminal ? "\r\033[K" : "", work->done,
            work->rows.count);
    if (work->failed > 0)
        fprintf(stderr, ", %zu failed", work->failed);
    if (settled > self->settled_before && settled < work->rows.count && !self->interruptions)
        print_time_left((now - self->began_at) / (double)(settled - self->settled_before) *
                        (double)(work->rows.count - settled));
    fputs(is_terminal ? "" : "\n", stderr);
}
