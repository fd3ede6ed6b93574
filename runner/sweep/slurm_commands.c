#include "runner/sweep/slurm_commands.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/output.h"
#include "common/base/text.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Such variables filter what squeue lists and scancel ends. Those for sbatch are the user's wish.
 */
static char **environment_without_filters(arena *memory) {
    char **entries = NULL;
    size_t count = 0;
    for (char **entry = environ; *entry; entry++)
        if (!starts_with(*entry, "SQUEUE_") && !starts_with(*entry, "SCANCEL_") &&
            !starts_with(*entry, "SCONTROL_"))
            arena_append(memory, entries, count, *entry);
    arena_append(memory, entries, count, NULL);
    return entries;
}

static void read_back(int file, buffer *out) {
    out->count = 0;
    size_t size = (size_t)MAX(lseek(file, 0, SEEK_END), 0);
    out->count = size ? (size_t)MAX(pread(file, buffer_claim(out, size), size, 0), 0) : 0;
    close(file);
}

/* No shell reads the words. The command has a process group of its own, so that Ctrl-C cannot
 * leave it unknown whether a job was submitted. */
static bool call(slurm_client *self, const char *const *words, error *err) {
    int output = memfd_create("output", MFD_CLOEXEC);
    int errors = memfd_create("errors", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, self->signal_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    arena memory = {0};
    pid_t pid;
    int cause = posix_spawnp(&pid, words[0], &actions, &attributes, (char *const *)words,
                             environment_without_filters(&memory));
    arena_free(&memory);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    int status;
    bool has_succeeded = cause == 0 && waitpid(pid, &status, 0) == pid && status == 0;
    read_back(output, &self->said);
    read_back(errors, &self->complained);
    if (cause != 0)
        return fail(err, "cannot run %s: %s", words[0], strerror(cause));
    return has_succeeded ||
           fail(err, "%s failed, as it says above; mend that, and give the same command again",
                words[0]);
}

static void pass_on_complaints(slurm_client *self) {
    char *rest = (char *)buffer_text(&self->complained);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));)
        print_line(stderr, "%s", line);
}

/* Runs the command for the clusters that the jobs may be on. */
static bool ask(slurm_client *self, const char *const *words, const char *clusters, error *err) {
    text_list all = {0};
    vec_push(&all, *words++);
    buffer option = {0};
    buffer_format(&option, "--clusters=%s", clusters ? clusters : "");
    if (clusters)
        vec_push(&all, buffer_text(&option));
    do
        vec_push(&all, *words);
    while (*words++);
    bool has_answered = call(self, all.items, err);
    if (!has_answered)
        pass_on_complaints(self);
    vec_free(&all);
    vec_free(&option);
    return has_answered;
}

static size_t setting_or(const char *settings, const char *key, size_t otherwise) {
    const char *found = strstr(settings, key);
    const char *equals = found ? strchr(found, '=') : NULL;
    return equals ? strtoul(equals + 1, NULL, 10) : otherwise;
}

static const char *find_clusters(const text_list *options) {
    const char *clusters = getenv("SBATCH_CLUSTERS");
    vec_each (option, options)
        if (starts_with(*option, "--clusters=") || starts_with(*option, "--cluster="))
            clusters = strchr(*option, '=') + 1;
    return clusters && *clusters ? clusters : NULL;
}

/* sbatch may choose any of several clusters, so an array must fit on each. */
bool slurm_read_limits(slurm_client *self, error *err) {
    self->clusters = find_clusters(self->sbatch_options);
    self->largest_array = SLURM_LARGEST_ARRAY;
    self->most_jobs = SIZE_MAX;
    bool are_named = self->clusters && !text_equal(self->clusters, "all");
    char *rest = are_named ? arena_text(&self->memory, self->clusters) : NULL;
    do {
        if (!ask(self, WORDS("scontrol", "show", "config"), strsep(&rest, ","), err))
            return false;
        const char *settings = buffer_text(&self->said);
        size_t indices = setting_or(settings, "\nMaxArraySize", SIZE_MAX);
        size_t tasks = setting_or(settings, "max_array_tasks", SIZE_MAX);
        size_t jobs = setting_or(settings, "\nMaxJobCount", SIZE_MAX);
        self->largest_array = MIN(self->largest_array, MIN(indices, tasks));
        self->most_jobs = MIN(self->most_jobs, jobs);
    } while (rest);
    return self->largest_array > 0 ||
           fail(err, "this Slurm allows no job arrays; run the sweep within one allocation, "
                     "without --launcher");
}

void slurm_client_free(slurm_client *self) {
    vec_free(&self->said);
    vec_free(&self->complained);
    arena_free(&self->memory);
}

/* With --clusters, squeue heads each cluster's jobs with a line of words. */
static size_t count_listed_jobs(slurm_client *self) {
    size_t count = 0;
    char *rest = (char *)buffer_text(&self->said);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));)
        count += strtoull(line, NULL, 10) > 0;
    return count;
}

bool slurm_find_room(slurm_client *self, size_t *room, error *err) {
    *room = SIZE_MAX;
    if (self->clusters && (strchr(self->clusters, ',') || text_equal(self->clusters, "all")))
        return true; /* sbatch looks for the one that has room. */
    if (!ask(self, WORDS("squeue", "--noheader", "--all", "--array", "--states=all", "--format=%F"),
             self->clusters, err))
        return false;
    *room = self->most_jobs - MIN(self->most_jobs, count_listed_jobs(self) + 1);
    return true;
}

submission slurm_submit(slurm_client *self, const char *const *words, uint64_t *job, error *err) {
    text_list all = {0};
    vec_push(&all, "sbatch");
    vec_each (option, self->sbatch_options)
        vec_push(&all, *option);
    vec_push(&all, "--parsable");
    vec_push(&all, arena_format(&self->memory, "--job-name=%s", self->job_name));
    do
        vec_push(&all, *words);
    while (*words++);
    bool is_out = call(self, all.items, err);
    vec_free(&all);
    const char *complaint = buffer_text(&self->complained);
    if (!is_out && (strstr(complaint, "MaxSubmit") || strstr(complaint, "SubmitJobs") ||
                    strstr(complaint, "temporarily un") || strstr(complaint, "queue full")))
        return OVER_THE_JOB_LIMIT;
    /* Older versions do not say which limit it was. */
    bool is_vague = !is_out && strstr(complaint, "job submit limit");
    pass_on_complaints(self);
    *job = is_out ? strtoull(buffer_text(&self->said), NULL, 10) : 0;
    if (is_out && *job == 0)
        error_set(err, "sbatch submitted nothing; check the --sbatch options");
    return *job > 0 ? SUBMITTED : is_vague ? MAYBE_OVER_THE_JOB_LIMIT : NOT_SUBMITTED;
}

static const char *user_option(slurm_client *self) {
    return arena_format(&self->memory, "--user=%u", getuid());
}

static const char *name_option(slurm_client *self) {
    return arena_format(&self->memory, "--name=%s", self->job_name);
}

static task_state state_named(const char *name) {
    if (text_equal(name, "COMPLETED"))
        return TASK_COMPLETED;
    return text_is_among(name, WORDS("FAILED", "CANCELLED", "TIMEOUT", "NODE_FAIL", "OUT_OF_MEMORY",
                                     "PREEMPTED", "BOOT_FAIL", "DEADLINE", "REVOKED"))
               ? TASK_BROKEN_OFF
               : TASK_ACTIVE;
}

bool slurm_list_tasks(slurm_client *self, uint64_t job, task_state states[SLURM_LARGEST_ARRAY],
                      bool *is_any_active, error *err) {
    if (!ask(self,
             WORDS("squeue", "--noheader", "--all", "--array", "--states=all", "--format=%F %K %T",
                   user_option(self), name_option(self)),
             self->clusters, err))
        return false;
    *is_any_active = false;
    char *rest = (char *)buffer_text(&self->said);
    for (char *line; (line = strtok_r(NULL, "\n", &rest));) {
        uint64_t listed = strtoull(line, &line, 10);
        size_t index = strtoul(line, &line, 10);
        const char *name = strrchr(line, ' ');
        if (listed == 0 || !name)
            continue;
        task_state state = state_named(name + 1);
        *is_any_active |= state == TASK_ACTIVE;
        if (listed == job && index < SLURM_LARGEST_ARRAY && states[index] != TASK_ACTIVE)
            states[index] = state;
    }
    return true;
}

bool slurm_has_jobs_of_user(slurm_client *self) {
    return ask(self, WORDS("squeue", "--noheader", "--all", "--format=%F", user_option(self)),
               self->clusters, &(error){{0}}) &&
           count_listed_jobs(self) > 0;
}

bool slurm_cancel(slurm_client *self, error *err) {
    char *rest = self->clusters ? arena_text(&self->memory, self->clusters) : NULL;
    do /* It takes one cluster at a time. */
        if (!ask(self, WORDS("scancel", user_option(self), name_option(self)), strsep(&rest, ","),
                 err))
            return false;
    while (rest);
    return true;
}
