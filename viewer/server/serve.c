#include "viewer/server/serve.h"

#include <poll.h>
#include <sched.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "broker/journal/journal.h"
#include "common/base/clock.h"
#include "common/base/output.h"
#include "runner/processes/children.h"
#include "viewer/server/routes.h"

#define READING_SECONDS 0.01
/* Before the first answer, so that a small run is whole when its page opens. */
#define HEAD_START_SECONDS 0.25
#define JOURNAL_POLL_SECONDS 0.03
/* Where the run wants every processor, reading rests this many times as long as it has worked. */
#define THRIFT 24
/* Even a run at full speed leaves a processor idle for moments, so one look is not enough. */
enum { LOOKS_TO_BE_SURE = 4 };
enum { LONGEST_WAIT_MS = 1000 };

typedef struct {
    viewing shown;
    http_server *server;
    int signals;
    double read_at, rested_at;
    uint64_t spare_in_a_row;
} showing;

static bool has_spare_processor(void) {
    cpu_set_t allowed;
    char line[128];
    FILE *file = fopen("/proc/loadavg", "re");
    char *slash = file && fgets(line, sizeof line, file) ? strchr(line, '/') : NULL;
    if (file)
        fclose(file);
    if (!slash || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return false;
    *slash = '\0';
    const char *runnable = strrchr(line, ' ');
    return runnable && strtol(runnable, NULL, 10) < CPU_COUNT(&allowed);
}

static bool is_in_the_way(showing *self) {
    self->spare_in_a_row = has_spare_processor() ? self->spare_in_a_row + 1 : 0;
    return self->spare_in_a_row < LOOKS_TO_BE_SURE && !remote_is_paused(&self->shown.live) &&
           journal_is_being_written(self->shown.run->journal_path);
}

static void read_on(showing *self, double seconds) {
    recording *run = self->shown.run;
    double began_at = clock_seconds();
    bool has_more = recording_read(run, seconds);
    double now = clock_seconds();
    self->read_at = has_more ? now : now + JOURNAL_POLL_SECONDS;
    self->rested_at = now + THRIFT * (now - began_at);
    if (*run->problem.message)
        print_line(stderr, "warning: %s", run->problem.message);
}

/* Returns how many milliseconds may pass before the next call. */
static int read_if_due(showing *self) {
    double now = clock_seconds();
    if (self->shown.run->is_whole)
        return LONGEST_WAIT_MS;
    if (now < self->read_at || (now < self->rested_at && is_in_the_way(self)))
        return (int)(1000 * JOURNAL_POLL_SECONDS);
    read_on(self, READING_SECONDS);
    return 0;
}

/* Returns false when it is time to stop. */
static bool await_work(showing *self, int descriptor, int patience_ms) {
    remote *live = &self->shown.live;
    struct pollfd watched[] = {{.fd = self->signals, .events = POLLIN},
                               {.fd = live->channel, .events = POLLIN},
                               {.fd = descriptor, .events = POLLIN}};
    poll(watched, COUNT_OF(watched), patience_ms);
    struct signalfd_siginfo caught;
    if (watched[0].revents && read(self->signals, &caught, sizeof caught) == sizeof caught &&
        caught.ssi_signo != SIGCHLD)
        return false;
    return remote_listen(live);
}

static void serve(showing *self) {
    for (int patience_ms = 0; await_work(self, http_descriptor(self->server), patience_ms);) {
        http_serve(self->server);
        patience_ms = http_patience_ms(self->server, read_if_due(self));
    }
}

/* Not before the broker's first sign of life, since a resumed run first cuts its journal's end off.
 * Until then, a browser waits to be let in. */
static exit_status show_live(showing *self, const char *folder, error *err) {
    remote *live = &self->shown.live;
    remote_tell(live, WISH(ADDRESS, address, wire_text(http_address(self->server))));
    while (!self->shown.run) {
        if (!await_work(self, -1, LONGEST_WAIT_MS))
            return STATUS_DONE;
        if (live->stage != RUN_NOT_BEGUN)
            self->shown.run = recording_open(folder, err);
        if (!self->shown.run && live->stage == RUN_OVER)
            return STATUS_FAILED;
    }
    serve(self);
    return STATUS_DONE;
}

static exit_status show_alone(showing *self, const char *folder, error *err) {
    self->shown.run = recording_open(folder, err);
    if (!self->shown.run)
        return STATUS_BAD_INPUT;
    read_on(self, HEAD_START_SECONDS);
    print_line(stdout, "%s", http_address(self->server));
    fflush(stdout);
    print_line(stderr, "Open that address in a browser. Ctrl-C ends the viewer.");
    serve(self);
    return STATUS_DONE;
}

exit_status show_run(const char *folder, uint16_t port, remote live, error *err) {
    sigset_t before;
    showing self = {.shown.live = live, .signals = children_catch_signals(&before)};
    signal(SIGXFSZ, SIG_IGN); /* A limit on the index's size becomes an error. */
    self.server = http_open(port, view_routes, &self.shown, err);
    exit_status status = !self.server        ? STATUS_BAD_INPUT
                         : live.channel >= 0 ? show_live(&self, folder, err)
                                             : show_alone(&self, folder, err);
    if (!self.server)
        remote_tell(&live, WISH(FAULT, fault, err->message));
    http_close(self.server);
    recording_close(self.shown.run);
    children_release_signals(self.signals, &before);
    return status;
}
