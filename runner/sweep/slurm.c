/* Carries out a sweep's runs as Slurm job arrays, one array after another. Each task is a
 * `wits sweep DIR --row NAME`. Jobs are named after the folder, so a sweep that was killed finds
 * them again. */
#include <inttypes.h>
#include <math.h>

#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/digest.h"
#include "runner/loading/loading.h"
#include "runner/processes/last_words.h"
#include "runner/sweep/row.h"
#include "runner/sweep/slurm_commands.h"
#include "runner/sweep/sweep_monitor.h"

#define SLURM_FOLDER "slurm"
/* NFS remembers for a minute or so that a file was not there. */
#define LATE_OUTCOME_SECONDS 300.0
#define BROKEN_TASK_GRACE_SECONDS 2.0
/* Longer than a controller keeps the jobs that have ended. */
#define FULL_QUEUE_SECONDS 900.0
enum { MOST_FAILED_POLLS = 10 };

typedef struct {
    sweep_row *row;
    double ended_at; /* 0 while Slurm has it. */
    bool was_broken_off;
} task;

typedef struct {
    sweep_monitor *monitor;
    sweep *work;
    const char *folder; /* The whole path. */
    slurm_client slurm;
    VEC(task) tasks; /* Of the array that is out, by index. */
    uint64_t job;
    size_t next_row;
    size_t array_size; /* As large as Slurm is likely to take. */
} submitter;

/* The script holds only numbers. All that the user wrote reaches it as arguments. */
static bool write_script(submitter *self, const char *path, error *err) {
    buffer script = {0};
    arena memory = {0};
    buffer_add_text(&script, "#!/bin/sh\ncase $SLURM_ARRAY_TASK_ID in\n");
    for (size_t i = 0; i < self->tasks.count; i++)
        buffer_format(&script, "%zu) exec \"$@\" --row %s ;;\n", i,
                      row_name(&memory, self->tasks.items[i].row));
    buffer_add_text(&script, "esac\n");
    bool is_written = file_replace(path, buffer_slice(&script), err);
    vec_free(&script);
    arena_free(&memory);
    return is_written;
}

static const char *output_option(submitter *self) {
    buffer pattern = {0};
    for (const char *letter = self->folder; *letter; letter++)
        buffer_format(&pattern, *letter == '%' ? "%%%c" : "%c", *letter);
    const char *option = arena_format(
        &self->work->memory, "--output=%s/" SLURM_FOLDER "/%%A_%%a.out", buffer_text(&pattern));
    vec_free(&pattern);
    return option;
}

static void list_tasks(submitter *self, size_t most) {
    const sweep *work = self->work;
    self->tasks.count = 0;
    for (size_t i = self->next_row; i < work->rows.count && self->tasks.count < most; i++) {
        if (work->rows.items[i].state != ROW_PENDING)
            continue;
        row_forget_outcome(work, &work->rows.items[i]);
        vec_push(&self->tasks, (task){.row = &work->rows.items[i]});
    }
}

static submission submit_tasks(submitter *self, error *err) {
    sweep *work = self->work;
    arena *memory = &work->memory;
    const char *script = arena_format(memory, "%s/" SLURM_FOLDER "/array.sh", self->folder);
    const char *array = arena_format(memory, "--array=0-%u", self->tasks.count - 1);
    text_list words = {0};
    if (work->jobs)
        array = arena_format(memory, "%s%%%" PRIu64, array, work->jobs);
    const char *const *always = WORDS(output_option(self), array, script,
                                      self->monitor->own_program, "sweep", self->folder);
    while (*always)
        vec_push(&words, *always++);
    if (work->per_process)
        vec_push(&words, arena_format(memory, "--per-process=%s", work->per_process));
    if (work->minds)
        vec_push(&words, arena_format(memory, "--minds=%s", work->minds));
    vec_push(&words, NULL);
    submission outcome = write_script(self, script, err)
                             ? slurm_submit(&self->slurm, words.items, &self->job, err)
                             : NOT_SUBMITTED;
    vec_free(&words);
    return outcome;
}

/* Polls grow rarer, to spare the controller. */
static void pause_since(submitter *self, double began_at) {
    const double shortest_pause = 0.2;
    const double longest_pause = 30;
    sweep_monitor_wait(self->monitor,
                       fmin(shortest_pause + (clock_seconds() - began_at) / 20, longest_pause));
}

/* A limit on submitted jobs may be the user's, the account's or the partition's, so only sbatch can
 * tell. Leaves no tasks if it is interrupted. */
static bool submit_array(submitter *self, error *err) {
    double began_at = clock_seconds();
    double give_up_at = began_at + FULL_QUEUE_SECONDS;
    for (bool has_waited = false; !self->monitor->interruptions;) {
        size_t room;
        if (!slurm_find_room(&self->slurm, &room, err))
            return false;
        list_tasks(self, MIN(self->array_size, room));
        submission outcome = room ? submit_tasks(self, err) : OVER_THE_JOB_LIMIT;
        if (outcome == SUBMITTED) {
            self->next_row = (size_t)(vec_last(&self->tasks)->row - self->work->rows.items) + 1;
            self->array_size = MIN(2 * self->array_size, self->slurm.largest_array);
            return true;
        }
        if (outcome != NOT_SUBMITTED && self->tasks.count > 1) {
            self->array_size = self->tasks.count / 2;
            continue;
        }
        bool others_will_end = outcome != NOT_SUBMITTED && slurm_has_jobs_of_user(&self->slurm);
        if (outcome != OVER_THE_JOB_LIMIT && !others_will_end)
            return false;
        if (others_will_end)
            give_up_at = clock_seconds() + FULL_QUEUE_SECONDS;
        if (clock_seconds() > give_up_at)
            return fail(err,
                        "Slurm has had no room for a job for %g s; the same command carries on",
                        FULL_QUEUE_SECONDS);
        if (!has_waited)
            print_line(stderr, "Slurm takes no more jobs just now, so the sweep waits.");
        has_waited = true;
        pause_since(self, began_at);
    }
    self->tasks.count = 0;
    return true;
}

/* Returns whether the task's outcome may yet show. */
static bool settle(submitter *self, size_t index) {
    task *ended = &self->tasks.items[index];
    row_read_outcome(self->work, ended->row);
    if (ended->row->state != ROW_PENDING || self->monitor->interruptions)
        return false;
    if (ended->ended_at == 0)
        ended->ended_at = clock_seconds();
    if (clock_seconds() - ended->ended_at <
        (ended->was_broken_off ? BROKEN_TASK_GRACE_SECONDS : LATE_OUTCOME_SECONDS))
        return true;
    error cause;
    error_set(&cause, "Slurm's task %" PRIu64 "_%zu %s", self->job, index,
              ended->was_broken_off ? "ended before its run did"
                                    : "ended, and no outcome showed on this host's disk");
    last_words_quote(arena_format(&self->work->memory, "%s/" SLURM_FOLDER "/%" PRIu64 "_%zu.out",
                                  self->folder, self->job, index),
                     0, &cause);
    row_fail(self->work, ended->row, cause.message);
    return false;
}

/* Settles the tasks that have left the queue. */
static bool poll_queue(submitter *self, bool *is_empty, error *err) {
    task_state states[SLURM_LARGEST_ARRAY] = {TASK_UNLISTED};
    bool is_awaited;
    if (!slurm_list_tasks(&self->slurm, self->job, states, &is_awaited, err))
        return false;
    sweep_monitor_wait(self->monitor, 0);
    for (size_t i = 0; i < self->tasks.count; i++) {
        task *each = &self->tasks.items[i];
        if (states[i] != TASK_UNLISTED)
            each->was_broken_off = states[i] == TASK_BROKEN_OFF;
        if (states[i] == TASK_ACTIVE)
            each->ended_at = 0; /* It may have been requeued. */
        else if (each->row->state == ROW_PENDING)
            is_awaited |= settle(self, i);
    }
    *is_empty = !is_awaited;
    return true;
}

/* An interruption cancels the jobs, and a second one ends the wait for them to go. */
static bool wait_for_jobs(submitter *self, error *err) {
    double began_at = clock_seconds();
    bool is_cancelled = false;
    for (unsigned failures = 0; failures < MOST_FAILED_POLLS;) {
        if (self->monitor->interruptions && !is_cancelled) {
            if (!slurm_cancel(&self->slurm, err))
                return false;
            is_cancelled = true;
            began_at = clock_seconds();
        }
        bool is_empty = false;
        failures = poll_queue(self, &is_empty, err) ? 0 : failures + 1;
        sweep_monitor_show_progress(self->monitor);
        if (is_empty || (is_cancelled && self->monitor->interruptions > 1))
            return true;
        if (is_cancelled || !self->monitor->interruptions)
            pause_since(self, began_at);
    }
    return fail(err,
                "squeue keeps failing; the jobs go on, and the same command waits for them again");
}

/* Those of a sweep that was killed, or that lost touch with Slurm. */
static bool wait_for_earlier_jobs(submitter *self, error *err) {
    bool is_empty;
    if (!poll_queue(self, &is_empty, err))
        return false;
    if (is_empty)
        return true;
    print_line(stderr, "This sweep has jobs in Slurm's queue already, and waits for them.");
    if (!wait_for_jobs(self, err))
        return false;
    vec_each (row, &self->work->rows)
        if (row->state == ROW_PENDING)
            row_recall(self->work, row);
    return true;
}

static bool prepare(submitter *self, error *err) {
    arena *memory = &self->work->memory;
    const char *whole = path_resolved(memory, self->work->folder);
    self->folder = whole ? whole : self->work->folder;
    if (strchr(self->folder, '\\'))
        return fail(err, "Slurm cannot write into a folder with a backslash in its path; choose "
                         "another with --out");
    buffer text = {0};
    digest hash = {0};
    digest_add_text(&text, self->folder);
    digest_extend(&hash, &text);
    text.count = 0;
    digest_add_hex(&text, hash.bytes, sizeof hash.bytes / 2);
    self->slurm.job_name = arena_format(memory, "wits-%s", buffer_text(&text));
    vec_free(&text);
    return folder_make(arena_format(memory, "%s/" SLURM_FOLDER, self->folder), err);
}

static bool has_rows_to_submit(submitter *self) {
    const sweep *work = self->work;
    while (self->next_row < work->rows.count &&
           work->rows.items[self->next_row].state != ROW_PENDING)
        self->next_row++;
    return self->next_row < work->rows.count && !self->monitor->interruptions;
}

bool run_on_slurm(sweep_monitor *self, const text_list *options, error *err) {
    submitter arrays = {self, self->work,
                        .slurm = {.sbatch_options = options, .signal_mask = &self->before}};
    bool is_sound = !has_rows_to_submit(&arrays) ||
                    (prepare(&arrays, err) && slurm_read_limits(&arrays.slurm, err) &&
                     wait_for_earlier_jobs(&arrays, err));
    arrays.array_size = arrays.slurm.largest_array;
    while (is_sound && has_rows_to_submit(&arrays))
        is_sound = submit_array(&arrays, err) && wait_for_jobs(&arrays, err);
    vec_free(&arrays.tasks);
    slurm_client_free(&arrays.slurm);
    return is_sound;
}

bool check_slurm(const text_list *options, error *err) {
    vec_each (option, options)
        if (strncmp(*option, "--", 2) != 0)
            return fail(
                err, "--sbatch %s: give one long option with its value, as in --sbatch=--time=10",
                *option);
    arena memory = {0};
    program_spec sbatch = {(const char *[]){"sbatch", NULL}, ".",
                           .source = &(node){.file = "--launcher slurm"}};
    bool is_there = check_program(&memory, &sbatch, err);
    arena_free(&memory);
    return is_there;
}
