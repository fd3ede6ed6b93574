/* Carries out a sweep's runs on this machine, each as a `wits run` or a `wits resume`. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/storage/run_folder.h"
#include "runner/processes/children.h"
#include "runner/sweep/row.h"
#include "runner/sweep/sweep_monitor.h"

#define STOP_PATIENCE_SECONDS 15.0

typedef struct {
    pid_t pid;
    sweep_row *row;
    bool is_resuming;
} attempt;

typedef struct {
    sweep_monitor *monitor;
    sweep *work;
    VEC(attempt) running;
    int nothing; /* /dev/null */
    arena scratch;
} agent_pool;

static text_list command_for(agent_pool *self, const sweep_row *row, bool is_resuming) {
    const sweep *work = self->work;
    arena *memory = &self->scratch;
    const char *subject = row_folder(work, memory, row);
    text_list words = {0};
    vec_push(&words, "wits");
    vec_push(&words, is_resuming ? "resume" : "run");
    vec_push(&words, "--json");
    if (work->per_process)
        vec_push(&words, arena_format(memory, "--per-process=%s", work->per_process));
    for (size_t i = 0; i < work->launch_word_count; i++)
        vec_push(&words, work->launch_words[i]);
    if (!is_resuming) {
        vec_push(&words, arena_format(memory, "--seed=%" PRIu64, row->seed));
        vec_push(&words, arena_format(memory, "--out=%s", subject));
        vec_push(&words, arena_format(memory, "--kb=%s/" KNOWLEDGE_FILE, work->folder));
        if (work->minds)
            vec_push(&words, arena_format(memory, "--minds=%s", work->minds));
        subject =
            run_folder_file(memory, work->folder, frozen_scenario_name(memory, row->combination));
    }
    vec_push(&words, "--");
    vec_push(&words, subject);
    vec_push(&words, NULL);
    return words;
}

static bool start(agent_pool *self, sweep_row *row, bool is_resuming, error *err) {
    text_list words = command_for(self, row, is_resuming);
    child_spec spec = {.program = self->monitor->own_program,
                       .argv = words.items,
                       .folder = ".",
                       .log = row_log(self->work, &self->scratch, row),
                       .inherited = self->nothing,
                       .signal_when_orphaned = SIGTERM};
    unlink(spec.log);
    child_list started = {0};
    bool has_started = children_start(&started, &spec, 0, err);
    if (has_started)
        vec_push(&self->running, (attempt){started.items[0].pid, row, is_resuming});
    vec_free(&started);
    vec_free(&words);
    return has_started;
}

/* The run of a sweep that was killed a moment ago may still be stopping. */
static bool wait_until_free(agent_pool *self, const char *folder) {
    const double pause_seconds = 0.02;
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    double give_up_at = clock_seconds() + STOP_PATIENCE_SECONDS;
    bool is_in_use;
    while ((is_in_use = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) &&
           clock_seconds() < give_up_at && !self->monitor->interruptions)
        sweep_monitor_wait(self->monitor, pause_seconds);
    close(descriptor);
    return !is_in_use;
}

static bool take_up(agent_pool *self, sweep_row *row, bool may_resume, error *err) {
    arena_reset(&self->scratch);
    const char *folder = row_folder(self->work, &self->scratch, row);
    if (!wait_until_free(self, folder)) {
        if (!self->monitor->interruptions)
            row_fail(self->work, row, "another process is using its folder");
        return true;
    }
    row_forget_outcome(self->work, row);
    if (!row_check_programs(self->work, row))
        return true;
    if (may_resume && row_can_resume(self->work, row))
        return start(self, row, true, err);
    folder_remove(folder);
    return start(self, row, false, err);
}

static bool reap(agent_pool *self, error *err) {
    for (size_t i = self->running.count; i-- > 0;) {
        attempt ended = self->running.items[i];
        int status;
        if (waitpid(ended.pid, &status, WNOHANG) != ended.pid)
            continue;
        self->running.items[i] = self->running.items[--self->running.count];
        sweep_monitor_wait(self->monitor, 0);
        if (self->monitor->interruptions && status != 0)
            continue;
        if (!ended.is_resuming || !WIFEXITED(status) || WEXITSTATUS(status) != STATUS_BAD_INPUT)
            row_conclude(self->work, ended.row, status);
        else if (!take_up(self, ended.row, false, err))
            return false;
    }
    return true;
}

/* Each run gets time to close its journal, unless a second Ctrl-C comes. */
static void stop_all(agent_pool *self) {
    double give_up_at = clock_seconds() + STOP_PATIENCE_SECONDS;
    self->monitor->interruptions = 1;
    vec_each (each, &self->running)
        kill(each->pid, SIGTERM);
    while (reap(self, &(error){0}) && self->running.count > 0) {
        if (self->monitor->interruptions > 1 || clock_seconds() > give_up_at) {
            vec_each (each, &self->running)
                kill(each->pid, SIGKILL);
        }
        sweep_monitor_wait(self->monitor, 0.1);
    }
}

bool run_locally(sweep_monitor *self, error *err) {
    sweep *work = self->work;
    agent_pool team = {self, work, .nothing = open("/dev/null", O_RDONLY | O_CLOEXEC)};
    bool is_sound = true;
    size_t next = 0;
    while (is_sound && !self->interruptions &&
           (next < work->rows.count || team.running.count > 0)) {
        sweep_monitor_show_progress(self);
        if (next < work->rows.count && team.running.count < work->jobs) {
            sweep_row *row = &work->rows.items[next++];
            is_sound = row->state != ROW_PENDING || take_up(&team, row, true, err);
            continue;
        }
        size_t before = team.running.count;
        is_sound = reap(&team, err);
        if (is_sound && team.running.count == before && !self->interruptions)
            sweep_monitor_wait(self, 1);
    }
    if (team.running.count > 0)
        stop_all(&team);
    close(team.nothing);
    vec_free(&team.running);
    arena_free(&team.scratch);
    return is_sound;
}
