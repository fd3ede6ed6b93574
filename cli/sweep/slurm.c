/* Carries out a sweep's runs as Slurm job arrays, one array after another. Each task is a
 * `wits sweep DIR --row NAME`. Jobs are named after the folder, so a sweep that was killed finds
 * them again. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/launch/last_words.h"
#include "cli/loading/loading.h"
#include "cli/output.h"
#include "cli/sweep/foreman.h"
#include "cli/sweep/row.h"
#include "common/clock.h"
#include "common/digest.h"
#include "common/files.h"
#include "common/limits.h"
#include "common/text.h"

#define SLURM_FOLDER "slurm"
enum { LARGEST_ARRAY = 1000, MOST_FAILED_POLLS = 10 };

typedef struct {
    foreman *boss;
    sweep *work;
    const char *folder; /* The whole path. */
    const char *job_name, *name_option, *user_option;
    VEC(sweep_row *) tasks; /* Of the array that is out, by index. */
    uint64_t job;
    buffer said; /* By the last of Slurm's commands. */
} submitter;

/* No shell reads the words. The command has a process group of its own, so that Ctrl-C cannot
 * leave it unknown whether a job was submitted. What it complains of goes to stderr. */
static bool call(submitter *self, const char *const *words, error *err) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(err, "cannot run %s: %s", words[0], strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &self->boss->before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    pid_t pid;
    int cause = posix_spawnp(&pid, words[0], &actions, &attributes, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    close(ends[1]);
    self->said.count = 0;
    char part[4 * KIB];
    for (ssize_t got; (got = read(ends[0], part, sizeof part)) > 0;)
        buffer_add(&self->said, part, (size_t)got);
    close(ends[0]);
    if (cause != 0)
        return fail(err, "cannot run %s: %s", words[0], strerror(cause));
    int status;
    return (waitpid(pid, &status, 0) == pid && status == 0) ||
           fail(err, "%s failed, as it says above; mend that, and give the same command again",
                words[0]);
}

static size_t setting_or(const char *settings, const char *key, size_t otherwise) {
    const char *found = strstr(settings, key);
    const char *equals = found ? strchr(found, '=') : NULL;
    return equals ? strtoul(equals + 1, NULL, 10) : otherwise;
}

static bool find_largest_array(submitter *self, size_t *out, error *err) {
    if (!call(self, WORDS("scontrol", "show", "config"), err))
        return false;
    const char *settings = buffer_text(&self->said);
    size_t indices = setting_or(settings, "\nMaxArraySize", LARGEST_ARRAY);
    size_t tasks = setting_or(settings, "max_array_tasks", LARGEST_ARRAY);
    *out = MIN(MIN(indices, tasks), LARGEST_ARRAY);
    return *out > 0 || fail(err, "this Slurm allows no job arrays; run the sweep within one "
                                 "allocation, without --launcher");
}

/* The script holds only numbers. All that the user wrote reaches it as arguments. */
static bool write_script(submitter *self, const char *path, error *err) {
    buffer script = {0};
    arena memory = {0};
    buffer_add_text(&script, "#!/bin/sh\ncase $SLURM_ARRAY_TASK_ID in\n");
    for (size_t i = 0; i < self->tasks.count; i++)
        buffer_format(&script, "%zu) exec \"$@\" --row %s ;;\n", i,
                      row_name(&memory, self->tasks.items[i]));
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

static bool submit(submitter *self, const text_list *options, error *err) {
    sweep *work = self->work;
    arena *memory = &work->memory;
    const char *script = arena_format(memory, "%s/" SLURM_FOLDER "/array.sh", self->folder);
    const char *array = arena_format(memory, "--array=0-%zu", self->tasks.count - 1);
    text_list words = {0};
    vec_push(&words, "sbatch");
    vec_each (option, options)
        vec_push(&words, *option);
    for (const char *const *word =
             WORDS("--parsable", arena_format(memory, "--job-name=%s", self->job_name),
                   output_option(self),
                   work->jobs ? arena_format(memory, "%s%%%" PRIu64, array, work->jobs) : array,
                   script, self->boss->own_program, "sweep", self->folder);
         *word; word++)
        vec_push(&words, *word);
    if (work->per_process)
        vec_push(&words, arena_format(memory, "--per-process=%s", work->per_process));
    if (work->minds)
        vec_push(&words, arena_format(memory, "--minds=%s", work->minds));
    vec_push(&words, NULL);
    bool is_out = write_script(self, script, err) && call(self, words.items, err);
    vec_free(&words);
    self->job = is_out ? strtoull(buffer_text(&self->said), NULL, 10) : 0;
    return is_out &&
           (self->job > 0 || fail(err, "sbatch submitted nothing; check the --sbatch options"));
}

static void settle(submitter *self, size_t index) {
    sweep_row *row = self->tasks.items[index];
    row_read_outcome(self->work, row);
    if (row->state != ROW_PENDING || self->boss->interruptions)
        return;
    error cause;
    error_set(&cause, "Slurm's task %" PRIu64 "_%zu ended before its run did", self->job, index);
    last_words_quote(arena_format(&self->work->memory, "%s/" SLURM_FOLDER "/%" PRIu64 "_%zu.out",
                                  self->folder, self->job, index),
                     &cause);
    row_fail(self->work, row, cause.message);
}

/* Settles the tasks that have left the queue. */
static bool poll_queue(submitter *self, bool *is_empty, error *err) {
    if (!call(self,
              WORDS("squeue", "--noheader", "--all", "--array", "--format=%K", self->user_option,
                    self->name_option),
              err))
        return false;
    *is_empty = self->said.count == 0;
    bool is_queued[LARGEST_ARRAY] = {0};
    char *rest = (char *)buffer_text(&self->said);
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line && strtoul(line, NULL, 10) < LARGEST_ARRAY)
            is_queued[strtoul(line, NULL, 10)] = true;
    foreman_wait(self->boss, 0);
    for (size_t i = 0; i < self->tasks.count; i++)
        if (!is_queued[i] && self->tasks.items[i]->state == ROW_PENDING)
            settle(self, i);
    return true;
}

/* An interruption cancels the jobs, and a second one ends the wait for them to go. */
static bool wait_for_jobs(submitter *self, error *err) {
    const double shortest_pause = 0.2;
    const double longest_pause = 30;
    double began_at = clock_seconds();
    bool is_cancelled = false;
    for (unsigned failures = 0; failures < MOST_FAILED_POLLS;) {
        if (self->boss->interruptions && !is_cancelled) {
            if (!call(self, WORDS("scancel", self->user_option, self->name_option), err))
                return false;
            is_cancelled = true;
            began_at = clock_seconds();
        }
        bool is_empty = false;
        failures = poll_queue(self, &is_empty, err) ? 0 : failures + 1;
        foreman_show_progress(self->boss);
        if (is_empty || (is_cancelled && self->boss->interruptions > 1))
            return true;
        /* Polls grow rarer, to spare the controller. */
        double seconds = fmin(shortest_pause + (clock_seconds() - began_at) / 20, longest_pause);
        if (is_cancelled || !self->boss->interruptions)
            foreman_wait(self->boss, seconds);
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
    char *whole = realpath(self->work->folder, NULL);
    self->folder = arena_text(memory, whole ? whole : self->work->folder);
    free(whole);
    if (strchr(self->folder, '\\'))
        return fail(err, "Slurm cannot write into a folder with a backslash in its path; choose "
                         "another with --out");
    buffer text = {0};
    digest hash = {0};
    digest_add_text(&text, self->folder);
    digest_extend(&hash, &text);
    text.count = 0;
    digest_add_hex(&text, hash.bytes, sizeof hash.bytes / 2);
    self->job_name = arena_format(memory, "wits-%s", buffer_text(&text));
    vec_free(&text);
    self->name_option = arena_format(memory, "--name=%s", self->job_name);
    self->user_option = arena_format(memory, "--user=%u", getuid());
    return folder_make(arena_format(memory, "%s/" SLURM_FOLDER, self->folder), err);
}

bool run_on_slurm(foreman *self, const text_list *options, error *err) {
    sweep *work = self->work;
    submitter slurm = {self, .work = work};
    size_t largest = 0;
    bool is_sound = work->done == work->rows.count ||
                    (prepare(&slurm, err) && find_largest_array(&slurm, &largest, err) &&
                     wait_for_earlier_jobs(&slurm, err));
    for (size_t next = 0; is_sound && largest > 0 && !self->interruptions;) {
        slurm.tasks.count = 0;
        for (; next < work->rows.count && slurm.tasks.count < largest; next++) {
            sweep_row *row = &work->rows.items[next];
            if (row->state != ROW_PENDING)
                continue;
            row_forget_outcome(work, row);
            vec_push(&slurm.tasks, row);
        }
        if (slurm.tasks.count == 0)
            break;
        is_sound = submit(&slurm, options, err) && wait_for_jobs(&slurm, err);
    }
    vec_free(&slurm.tasks);
    vec_free(&slurm.said);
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
