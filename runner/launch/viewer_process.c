#include "runner/launch/viewer_process.h"

#include <errno.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "broker/sockets/control.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/storage/run_folder.h"

#define EXIT_PATIENCE_SECONDS 2.0
enum { START_PATIENCE_MS = 30000 };

static bool await_address(viewer_process *self, arena *memory, error *err) {
    const Wits__Wish *wish = control_is_readable(self->channel, START_PATIENCE_MS)
                                 ? control_receive(self->channel, memory, &wits__wish__descriptor)
                                 : NULL;
    if (!wish)
        return fail(err, "the viewer did not start; see %s", self->viewer.items[0].log);
    if (wish->kind_case != WITS__WISH__KIND_ADDRESS)
        return fail(err, "%s", wish->fault);
    self->address = wish->address;
    print_line(stderr, "The viewer is at %s", self->address);
    if (self->tempo.pace_hz == 0)
        print_line(stderr, "The run goes as fast as it can; --pace 10 would let you watch it.");
    return true;
}

bool viewer_process_open(viewer_process *self, arena *memory, const char *folder, double pace_hz,
                         error *err) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(err, "cannot make a socket pair: %s", strerror(errno));
    *self = (viewer_process){.is_open = true, .channel = ends[0], .tempo = WITS__TEMPO__INIT};
    self->tempo.pace_hz = pace_hz;
    self->first_tempo = self->tempo;
    const char *argv[] = {"wits", "view", "--launched", arena_format(memory, "%.17g", pace_hz),
                          "--",   folder, NULL};
    child_spec spec = {own_program(memory),
                       argv,
                       ".",
                       run_folder_log(memory, folder, "viewer", NULL),
                       NULL,
                       ends[1],
                       .signal_when_orphaned = SIGKILL};
    bool started = children_start(&self->viewer, &spec, 0, err);
    close(ends[1]);
    return started && await_address(self, memory, err);
}

void viewer_process_show_pulse(const viewer_process *self, const Wits__Pulse *pulse) {
    if (self->is_open && control_is_writable(self->channel))
        control_send(self->channel, &REPORT(PULSE, pulse, (Wits__Pulse *)pulse)->base);
}

/* The launcher's loop may have reaped it already, so its number must not be used to kill. */
static void lose_viewer(viewer_process *self) {
    close(self->channel);
    self->is_open = false;
    waitpid(self->viewer.items[0].pid, NULL, 0);
    self->viewer.count = 0;
}

Wits__Tempo *viewer_process_listen(viewer_process *self, error *news) {
    arena memory = {0};
    const Wits__Wish *wish = control_receive(self->channel, &memory, &wits__wish__descriptor);
    bool has_tempo = !wish || wish->kind_case == WITS__WISH__KIND_TEMPO;
    *news = (error){{0}};
    if (!wish) {
        error_set(news, "The viewer has ended, and the run goes on without it; see %s",
                  self->viewer.items[0].log);
        lose_viewer(self);
    } else if (has_tempo && wish->tempo->paused && !self->tempo.paused) {
        error_set(
            news,
            "Paused from the viewer. Play it on at %s, or press Ctrl-C and use `wits resume`.",
            self->address);
    }
    self->has_visitor |= wish != NULL;
    if (has_tempo)
        self->tempo = wish ? *wish->tempo : self->first_tempo;
    arena_free(&memory);
    return has_tempo ? &self->tempo : NULL;
}

/* It is small enough for the room that the pulses leave. */
void viewer_process_show_end(const viewer_process *self) {
    Wits__Summary nothing = WITS__SUMMARY__INIT;
    if (self->is_open)
        control_send(self->channel, &REPORT(SUMMARY, summary, &nothing)->base);
}

void viewer_process_linger(viewer_process *self) {
    error ignored;
    while (self->is_open && control_is_readable(self->channel, 0))
        viewer_process_listen(self, &ignored);
    /* A script that never opened the page is not kept waiting. */
    if (!self->is_open || !(self->has_visitor || isatty(STDERR_FILENO)))
        return;
    sigset_t before;
    int signals = children_catch_signals(&before);
    fflush(stdout);
    print_line(stderr, "The viewer stays at %s until Ctrl-C.", self->address);
    for (struct signalfd_siginfo caught = {.ssi_signo = SIGCHLD};
         self->is_open && caught.ssi_signo == SIGCHLD;) {
        struct pollfd watched[] = {{.fd = signals, .events = POLLIN},
                                   {.fd = self->channel, .events = POLLIN}};
        poll(watched, COUNT_OF(watched), -1);
        if (watched[1].revents)
            viewer_process_listen(self, &ignored);
        if (watched[0].revents && read(signals, &caught, sizeof caught) != sizeof caught)
            break;
    }
    children_release_signals(signals, &before);
}

void viewer_process_close(viewer_process *self) {
    error ignored;
    while (self->is_open && control_is_readable(self->channel, 0))
        viewer_process_listen(self, &ignored);
    if (self->is_open)
        close(self->channel);
    children_end(&self->viewer, EXIT_PATIENCE_SECONDS);
    vec_free(&self->viewer);
}
