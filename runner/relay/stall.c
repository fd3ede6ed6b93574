#include "runner/relay/stall.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/memory.h"

typedef struct {
    ino_t input;
    bool is_read; /* Some thread waits on it. */
} survey;

typedef struct {
    char text[4096];
} proc_text;

static proc_text path_of(pid_t pid, const char *thread, const char *file) {
    proc_text path;
    snprintf(path.text, sizeof path.text, "/proc/%d/task/%s/%s", pid, thread, file);
    return path;
}

/* Fails if the thread has gone, or we may not look. */
static bool read_file(pid_t pid, const char *thread, const char *name, proc_text *out) {
    proc_text path = path_of(pid, thread, name);
    FILE *file = fopen(path.text, "re");
    if (!file)
        return false;
    out->text[fread(out->text, 1, sizeof out->text - 1, file)] = '\0';
    bool is_whole = feof(file);
    fclose(file);
    return is_whole;
}

/* A pipe with a name could be written by anyone. */
static bool is_unnamed_pipe(survey *self, pid_t pid, const char *thread, long descriptor) {
    char name[32];
    snprintf(name, sizeof name, "fd/%ld", descriptor);
    proc_text path = path_of(pid, thread, name);
    char target[64] = "";
    if (readlink(path.text, target, sizeof target - 1) < 0 ||
        strncmp(target, "pipe:[", strlen("pipe:[")) != 0)
        return false;
    self->is_read |= strtoull(target + strlen("pipe:["), NULL, 10) == self->input;
    return true;
}

/* The parts of a pipeline wait on each other's pipes, and its shell waits for them. */
static bool thread_waits(survey *self, pid_t pid, const char *thread) {
    proc_text file;
    const char *state = read_file(pid, thread, "stat", &file) ? strrchr(file.text, ')') : NULL;
    if (!state || strncmp(state, ") S", strlen(") S")) != 0 ||
        !read_file(pid, thread, "syscall", &file))
        return false;
    char *arguments;
    long call = strtol(file.text, &arguments, 10);
    if (arguments > file.text && (call == SYS_read || call == SYS_readv))
        return is_unnamed_pipe(self, pid, thread, strtol(arguments, NULL, 16));
    return call == SYS_wait4 || call == SYS_waitid;
}

static bool family_waits(survey *self, pid_t pid) {
    proc_text path = path_of(pid, "", "");
    DIR *threads = opendir(path.text);
    if (!threads)
        return false;
    bool waits = true;
    for (const struct dirent *entry; waits && (entry = readdir(threads));) {
        if (*entry->d_name == '.')
            continue;
        proc_text children;
        waits = thread_waits(self, pid, entry->d_name) &&
                read_file(pid, entry->d_name, "children", &children);
        char *rest = children.text;
        for (long child; waits && (child = strtol(rest, &rest, 10)) > 0;)
            waits = family_waits(self, (pid_t)child);
    }
    closedir(threads);
    return waits;
}

bool process_is_stalled(pid_t pid, int pipe_end) {
    struct stat status;
    if (fstat(pipe_end, &status) != 0)
        return false;
    survey found = {status.st_ino};
    return family_waits(&found, pid) && found.is_read;
}
