/* What a run needs before any process starts, and tidying up after the last has gone. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "broker/router.h"
#include "cli/launch/last_words.h"
#include "cli/launch/sockets.h"
#include "cli/launch/supervisor.h"
#include "cli/output.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/tree/read.h"
#include "world/world.h"

#define EXIT_PATIENCE_SECONDS 3.0
#define FAILURE_PATIENCE_SECONDS 1.0

/* Whoever starts processes by hand takes their time, and may be in a debugger. */
static void lift_deadlines(Wits__Plan *plan) {
    plan->world_deadline_ms = 0;
    for (size_t i = 0; i < plan->n_cohorts; i++)
        plan->cohorts[i]->deadline_ms = 0;
}

static bool prepare(supervisor *self, error *err) {
    launch_result *result = self->result;
    Wits__Plan *plan = self->plan;
    if (self->options->listen && !router_check_endpoint(self->options->listen, err))
        return false;
    if (!issue_tickets(self, err) || !children_check_descriptors(result->processes, err) ||
        !run_folder_create(&result->folder, self->memory, self->options->out, plan->name, err))
        return false;
    if (self->options->by_hand)
        lift_deadlines(plan);
    plan->pace_hz = self->options->pace_hz;
    if (self->loaded->plan->outside_world.command)
        plan->stage = world_stage(
            self->loaded->plan, commonsense_taxonomy(self->loaded->knowledge.sense), self->memory);
    plan->journal_path = run_folder_file(self->memory, result->folder.path, JOURNAL_FILE);
    plan->endpoint = wire_text(self->options->listen);
    slice resolved = text_slice(plan->scenario);
    return file_replace(run_folder_file(self->memory, result->folder.path, SCENARIO_FILE), resolved,
                        err) &&
           (self->options->listen ||
            socket_folder_make(self->memory, &plan->socket_folder, &plan->endpoint, err));
}

/* Signals arrive through a descriptor, so they are handled between other things, never amid them.
 */
static int catch_signals(sigset_t *before) {
    sigset_t caught;
    sigemptyset(&caught);
    sigaddset(&caught, SIGCHLD);
    sigaddset(&caught, SIGINT);
    sigaddset(&caught, SIGTERM);
    struct sigaction on_hangup;
    sigaction(SIGHUP, NULL, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN)
        sigaddset(&caught, SIGHUP); /* Unless under nohup. */
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &caught, before);
    return signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* An agent may have work to do as it stops, such as saving a model, and may fail at that. */
static double patience_to_exit(const supervisor *self) {
    uint32_t deadline_ms = self->plan->world_deadline_ms;
    if (!node_get(self->loaded->plan->root, "deadline"))
        return EXIT_PATIENCE_SECONDS;
    return deadline_ms ? fmax(deadline_ms / 1000.0, EXIT_PATIENCE_SECONDS) : INFINITY;
}

/* A lost agent has been told of already, and may never exit. */
static void see_children_off(supervisor *self) {
    bool has_losses = self->result->summary->closing->n_lost > 0;
    children_end(&self->children, has_losses ? EXIT_PATIENCE_SECONDS : patience_to_exit(self));
    vec_each (each, &self->children) {
        if (has_losses || !(each->has_failed || each->was_killed))
            continue;
        self->result->failed_to_stop = each->has_failed && last_words_print(each->log);
        print_line(stderr, "after the run's end, the process that writes %s %s", each->log,
                   each->has_failed
                       ? "failed"
                       : "did not exit in time, and was killed; set `deadline` to give it longer");
        return;
    }
}

static bool supervise(supervisor *self, error *err) {
    sigset_t before;
    self->signals = catch_signals(&before);
    char *own_program = realpath("/proc/self/exe", NULL);
    self->own_program = own_program;
    bool ready = (own_program && self->signals >= 0 && pipe2(self->lifeline, O_CLOEXEC) == 0) ||
                 fail(err, "cannot prepare to start processes: %s", strerror(errno));
    bool summed_up = ready && start_broker(self, err) && watch_run(self, err);
    bool ended_well =
        summed_up && self->result->summary->closing->ending < WITS__ENDING__ENDING_INTERRUPTED;
    if (self->channel >= 0)
        close(self->channel);
    if (ready && !ended_well)
        close(self->lifeline[1]);
    if (ended_well)
        see_children_off(self);
    else
        children_end(&self->children, FAILURE_PATIENCE_SECONDS);
    if (ready && ended_well)
        close(self->lifeline[1]);
    if (ready)
        close(self->lifeline[0]);
    socket_folder_remove(self->memory, self->plan->socket_folder);
    unlink(run_folder_file(self->memory, self->result->folder.path, SEATS_FILE));
    free(own_program);
    /* A second Ctrl-C is dropped here, so that it cannot cut the account of the first short. */
    for (struct signalfd_siginfo pending; read(self->signals, &pending, sizeof pending) > 0;)
        continue;
    close(self->signals);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return summed_up;
}

exit_status launch(const loaded_scenario *loaded, const launch_options *options,
                   launch_result *result, error *err) {
    double began_at = clock_seconds();
    *result = (launch_result){0};
    supervisor self = {loaded, options, result, loaded->plan->plan, &result->memory, .channel = -1};
    exit_status status = STATUS_BAD_INPUT;
    if (prepare(&self, err))
        status = supervise(&self, err) ? STATUS_DONE : STATUS_FAILED;
    if (result->summary && result->summary->started_at > 0)
        result->startup_seconds = result->summary->started_at - began_at;
    vec_free(&self.children);
    vec_free(&self.unstarted);
    return status;
}

void launch_result_free(launch_result *self) {
    run_folder_release(&self->folder);
    arena_free(&self->memory);
}
