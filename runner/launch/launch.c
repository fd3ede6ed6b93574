/* What a run needs before any process starts, and tidying up after the last has gone. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>

#include <unistd.h>

#include "analysis/measures/measuring.h"
#include "analysis/minds/schema.h"
#include "broker/sockets/router.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/endings.h"
#include "runner/launch/supervisor.h"
#include "runner/loading/manifest.h"
#include "runner/processes/last_words.h"
#include "runner/processes/one_core.h"
#include "runner/processes/sockets.h"
#include "world/world.h"

#define FAILURE_PATIENCE_SECONDS 1.0
enum {
    EXIT_PATIENCE_MS = 60000,
    LONGEST_EXIT_PATIENCE_MS = 3600000,
    MOST_AGENTS_ON_ONE_CORE = 100
};

/* Whoever starts processes by hand takes their time, and may be in a debugger. */
static void lift_deadlines(Wits__Plan *plan) {
    plan->world_deadline_ms = 0;
    for (size_t i = 0; i < plan->n_cohorts; i++)
        plan->cohorts[i]->deadline_ms = 0;
}

/* A program may have work to do as it stops, such as saving a model. Packed agents do theirs one
 * after another. */
static uint32_t time_to_exit(const supervisor *self) {
    const scenario_spec *scenario = self->loaded->scenario;
    uint32_t deadline_ms = scenario->plan->world_deadline_ms;
    uint64_t most_packed = 1;
    bool has_limit = deadline_ms > 0;
    vec_each (cohort, &scenario->cohorts) {
        has_limit &= cohort->is_open || cohort->seats->deadline_ms > 0;
        deadline_ms = MAX(deadline_ms, cohort->seats->deadline_ms);
        if (cohort->program.command)
            most_packed = MAX(most_packed, seating_most_packed(self, cohort));
    }
    uint32_t usual_ms = (uint32_t)MIN(most_packed * EXIT_PATIENCE_MS, LONGEST_EXIT_PATIENCE_MS);
    return has_limit ? MAX(usual_ms, deadline_ms) : 0;
}

static char *file_of(supervisor *self, const char *name) {
    return run_folder_file(self->memory, self->result->folder.path, name);
}

static void remove_files(supervisor *self, const char *const *files) {
    for (; *files; files++)
        remove(file_of(self, *files));
}

/* The manifest comes last, since it says that the folder has all that a resumed run needs. */
static bool fill_folder(supervisor *self, error *err) {
    const launch_options *options = self->options;
    run_folder *folder = &self->result->folder;
    if (!options->is_resuming &&
        !run_folder_create(folder, self->memory, options->folder, self->plan->name, err))
        return false;
    bool filled =
        folder_make(file_of(self, "logs/agents"), err) &&
        (self->knowledge_path =
             knowledge_keep(&self->loaded->knowledge, folder->path, self->memory, err)) &&
        heritage_keep(options->minds, folder->path, err) &&
        file_replace(file_of(self, SCENARIO_FILE), text_slice(self->plan->scenario), err) &&
        manifest_write(folder->path, self->loaded, options->per_process, err);
    if (!filled && !options->is_resuming) /* So that the same command can be given again. */
        remove_files(self,
                     WORDS(SCENARIO_FILE, KNOWLEDGE_FILE, HERITAGE_FILE, "logs/agents", "logs"));
    if (filled) /* These would tell of an earlier end. */
        remove_files(self, WORDS(RESULT_FILE, MINDS_FILE, MEASURES_FILE, REPORT_FILE,
                                 self->plan->resume_at ? NULL : JOURNAL_FILE));
    return filled;
}

static void warn_of_haste(const supervisor *self) {
    vec_each (cohort, &self->loaded->scenario->cohorts) {
        if (cohort->seats->profile->thinks_freely && self->options->pace_hz == 0 &&
            !self->options->with_viewer) {
            print_line(
                stderr,
                "warning: %s thinks freely, and the run may end before it answers; give --pace",
                cohort->seats->name);
            return;
        }
    }
}

static bool prepare(supervisor *self, error *err) {
    Wits__Plan *plan = self->plan;
    if (!network_prepare(&self->network, &self->options->network, self->loaded, self->memory,
                         err) ||
        !seating_issue_tickets(self, err))
        return false;
    plan->network = self->network.wire;
    size_t connections =
        plan->network && plan->network->workers ? plan->network->workers : self->result->processes;
    connections *= plan->needs_loopback ? DESCRIPTORS_BY_TCP : 1;
    if (!children_check_descriptors(connections, err) || !fill_folder(self, err))
        return false;
    if (plan->network)
        plan->network->knowledge_path = wire_text(self->knowledge_path);
    if (self->options->by_hand)
        lift_deadlines(plan);
    plan->exit_ms = time_to_exit(self);
    plan->pace_hz = self->options->pace_hz;
    warn_of_haste(self);
    if (self->loaded->scenario->outside_world.command)
        plan->stage =
            world_stage(self->loaded->scenario, commonsense_taxonomy(self->loaded->knowledge.sense),
                        self->memory);
    plan->run_folder = wire_text(self->result->folder.path);
    plan->journal_path = file_of(self, JOURNAL_FILE);
    plan->snapshot_folder = file_of(self, SNAPSHOT_FOLDER);
    return socket_folder_make(self->memory, &plan->socket_folder, &plan->endpoint, err);
}

static bool open_viewer_process(supervisor *self, error *err) {
    launch_result *result = self->result;
    if (!self->options->with_viewer ||
        viewer_process_open(&result->viewer, self->memory, result->folder.path,
                            self->options->pace_hz, err))
        return true;
    socket_folder_remove(self->memory, self->plan->socket_folder);
    error_append(err, "; `wits resume %s` goes on without it", result->folder.path);
    return false;
}

static void see_children_off(supervisor *self) {
    const double seconds_before_telling = 5;
    exit_wait wait = clients_begin_exit(&self->children, self->plan->exit_ms);
    bool has_told = false;
    while (!children_are_interrupted() && clients_may_linger(&self->children, &wait)) {
        bool is_slow = wait.checked_at - wait.began_at > seconds_before_telling;
        if (is_slow && !has_told)
            print_line(stderr, "The run has ended, and waits for its programs to exit.");
        has_told |= is_slow;
        usleep(is_slow ? 10 * 1000 * CLIENT_POLL_MS : 1000);
        while (children_reap(&self->children, NULL))
            continue;
    }
    children_end(&self->children, 0);
    error how;
    const child *failed = clients_find_bad_stop(&self->children, &how);
    if (!failed)
        return;
    if (failed->has_failed)
        last_words_print(failed->log, failed->log_start);
    error_set(&self->result->bad_stop, "%s %s",
              client_label(self->orders.items, self->orders.count, failed->role), how.message);
}

static bool supervise(supervisor *self, error *err) {
    sigset_t before;
    self->signals = children_catch_signals(&before);
    bool ready = (self->signals >= 0 && pipe2(self->lifeline, O_CLOEXEC) == 0) ||
                 fail(err, "cannot prepare to start processes: %s", strerror(errno));
    self->clients =
        (client_setting){own_program(self->memory), self->plan->endpoint, self->lifeline[0]};
    bool summed_up = ready && seating_start_broker(self, err) && watch_run(self, err);
    bool ended_well = summed_up && ending_is_normal(self->result->summary->closing->ending);
    if (self->channel >= 0)
        close(self->channel);
    if (ready && !ended_well)
        close(self->lifeline[1]);
    if (!ended_well)
        cluster_recall(self);
    if (ended_well)
        see_children_off(self);
    else
        children_end(&self->children, FAILURE_PATIENCE_SECONDS);
    if (ready && ended_well)
        close(self->lifeline[1]);
    if (ready)
        close(self->lifeline[0]);
    socket_folder_remove(self->memory, self->plan->socket_folder);
    unlinkat(self->result->folder.lock, SEATS_FILE, 0);
    children_release_signals(self->signals, &before);
    return summed_up;
}

/* A built-in world and one small process of built-in agents never work at the same time. Anyone
 * else's program may have threads of its own. */
static bool only_takes_turns(const supervisor *self) {
    const scenario_spec *scenario = self->loaded->scenario;
    if (self->plan->n_tickets != 1 || scenario->agents.count > MOST_AGENTS_ON_ONE_CORE ||
        scenario->outside_world.command || self->plan->network || self->options->by_hand)
        return false;
    bool stays_small = true;
    vec_each (cohort, &scenario->cohorts)
        stays_small &= !cohort->is_spawned;
    return stays_small && cohort_is_built_in(seating_cohort(self, self->plan->tickets[0]));
}

exit_status launch(const loaded_scenario *loaded, const launch_options *options,
                   launch_result *result, error *err) {
    double began_at = clock_seconds();

    supervisor self = {loaded,          options,      result, loaded->scenario->plan,
                       &result->memory, .channel = -1};
    exit_status status = STATUS_BAD_INPUT;
    if (prepare(&self, err) && open_viewer_process(&self, err)) {
        if (options->on_prepared)
            options->on_prepared(options->context);
        one_core core = only_takes_turns(&self) ? one_core_take() : (one_core){0};
        status = supervise(&self, err) && run_folder_check(&result->folder, err) ? STATUS_DONE
                                                                                 : STATUS_FAILED;
        one_core_give_back(&core);
        viewer_process_show_end(&result->viewer);
    }
    if (result->summary)
        result->processes = MAX(result->processes, result->summary->processes);
    if (result->summary && result->summary->started_at > 0)
        result->startup_seconds = result->summary->started_at - began_at;
    vec_free(&self.children);
    vec_free(&self.orders);
    network_free(&self.network);
    return status;
}

void launch_linger(launch_result *self, error *err) {
    if (!self->viewer.is_open || !self->summary ||
        self->summary->closing->ending == WITS__ENDING__ENDING_INTERRUPTED)
        return;
    fflush(stdout);
    if (*err->message)
        print_line(stderr, "%s", err->message);
    *err = (error){{0}};
    run_folder_release(&self->folder);
    viewer_process_linger(&self->viewer);
}

void launch_result_free(launch_result *self) {
    run_folder_release(&self->folder);
    viewer_process_close(&self->viewer);
    arena_free(&self->memory);
}
