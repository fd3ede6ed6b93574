#include "runner/processes/children.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agents/knowledge/compiler/cache.h"
#include "common/base/clock.h"
#include "common/base/files.h"
#include "common/net/link.h"
#include "runner/processes/installation.h"
#include "runner/processes/last_words.h"

enum { EXEC_FAILED = 127 };

static bool place_descriptor(int from, int to) {
    return from >= 0 && (from == to ? fcntl(to, F_SETFD, 0) : dup2(from, to)) >= 0;
}

/* A worker has threads, so this must not allocate unless it fails. */
static _Noreturn void become(const child_spec *spec, char **environment, int log, pid_t parent) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, spec->signal_when_orphaned);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);

    if (place_descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) &&
        place_descriptor(log, STDOUT_FILENO) && place_descriptor(log, STDERR_FILENO) &&
        place_descriptor(spec->inherited, INHERITED_DESCRIPTOR) && chdir(spec->folder) == 0)
        execvpe(spec->program, (char *const *)spec->argv, environment);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", spec->program, strerror(errno));
    _exit(EXEC_FAILED);
}

sigset_t children_block_signals(sigset_t *before) {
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
    return caught;
}

int children_catch_signals(sigset_t *before) {
    sigset_t caught = children_block_signals(before);
    return signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
}

void children_release_signals(int signals, const sigset_t *before) {
    for (struct signalfd_siginfo pending; read(signals, &pending, sizeof pending) > 0;)
        continue;
    close(signals);
    sigprocmask(SIG_SETMASK, before, NULL);
}

void children_set_hash_seed(const char *seed) {
    setenv("PYTHONHASHSEED", seed, 1);
    setenv("PERL_HASH_SEED", seed, 1);
}

void children_set_environment(arena *memory, const char *knowledge_path) {
    setenv(ENV_KNOWLEDGE, knowledge_path, 1);
    setenv(ENV_LIFELINE, arena_format(memory, "%d", INHERITED_DESCRIPTOR), 1);
    unsetenv(ENV_KEY_FILE); /* They connect within this host. */
    unsetenv(ENV_BROKER_KEY);
    children_set_hash_seed("0");
    const char *library =
        arena_format(memory, "%s/libwits-minds.so", installation_find(memory).libraries);
    if (access(library, R_OK) == 0)
        setenv("WITS_MINDS_LIBRARY", library, 0);
}

static bool is_setting_of(const char *entry, const char *variable) {
    return strncmp(entry, variable, strlen(variable)) == 0 && entry[strlen(variable)] == '=';
}

static char **environment_for(arena *memory, const child_spec *spec) {
    char **entries = NULL;
    size_t count = 0;
    for (char **entry = environ; *entry; entry++)
        if (!is_setting_of(*entry, ENV_TOKEN) && !is_setting_of(*entry, ENV_BROKER))
            arena_append(memory, entries, count, *entry);
    if (spec->token)
        arena_append(memory, entries, count, arena_format(memory, ENV_TOKEN "=%s", spec->token));
    if (spec->broker)
        arena_append(memory, entries, count, arena_format(memory, ENV_BROKER "=%s", spec->broker));
    arena_append(memory, entries, count, NULL);
    return entries;
}

bool children_start(child_list *self, const child_spec *spec, uint32_t role, error *err) {
    int log = open(spec->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0)
        return fail(err, "cannot write %s: %s", spec->log, strerror(errno));
    arena memory = {0};
    char **environment = environment_for(&memory, spec);
    off_t log_start = lseek(log, 0, SEEK_END);
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0)
        become(spec, environment, log, parent);
    int cause = errno;
    close(log);
    arena_free(&memory);
    if (pid < 0)
        return fail(err, "cannot start process %u: %s; use --per-process to need fewer",
                    self->count + 1, strerror(cause));
    setpgid(pid, pid); /* Either side may get there first. */
    vec_push(self, (child){pid, spec->log, log_start, .role = role});
    return true;
}

/* The group goes first: until its leader is reaped, its number cannot be another's. */
static void bury(child *dead) {
    kill(-dead->pid, SIGKILL);
    waitpid(dead->pid, NULL, 0);
    dead->pid = 0;
}

static void explain_end(const child *dead, const siginfo_t *ended, error *how) {
    if (ended->si_code == CLD_EXITED)
        error_set(how, "exited with status %d", ended->si_status);
    else
        error_set(how, "was killed by signal %d (%s)", ended->si_status,
                  strsignal(ended->si_status));
    if (ended->si_code == CLD_EXITED || dead->has_failed)
        last_words_quote(dead->log, dead->log_start, how);
}

const child *children_reap(child_list *self, error *how) {
    for (siginfo_t ended = {0};
         waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0;
         ended.si_pid = 0) {
        vec_each (each, self) {
            if (each->pid != ended.si_pid)
                continue;
            bury(each);
            each->has_failed =
                ended.si_code == CLD_EXITED ? ended.si_status != 0 : ended.si_status == SIGABRT;
            each->signal = ended.si_code == CLD_EXITED ? 0 : ended.si_status;
            if (how)
                explain_end(each, &ended, how);
            return each;
        }
        /* One that the launcher's process had before it was the launcher. */
        waitpid(ended.si_pid, NULL, 0);
    }
    return NULL;
}

void child_hide_log(const child *dead, error *how) {
    error told = *how;
    const char *path = strstr(told.message, dead->log);
    if (path)
        error_set(how, "%.*sits output%s", (int)(path - told.message), told.message,
                  path + strlen(dead->log));
}

void children_forget(child_list *self, uint32_t role) {
    uint32_t kept = 0;
    vec_each (each, self) {
        if (each->role != role) {
            self->items[kept++] = *each;
        } else if (each->pid) {
            kill(each->pid, SIGKILL); /* It may have left its group. */
            bury(each);
        }
    }
    self->count = kept;
}

bool children_are_interrupted(void) {
    sigset_t pending;
    return sigpending(&pending) == 0 &&
           (sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM));
}

void children_end(child_list *self, double patience_seconds) {
    double give_up_at = clock_seconds() + patience_seconds;
    size_t alive = 0;
    vec_each (each, self)
        alive += each->pid != 0;
    while (alive > 0 && clock_seconds() < give_up_at && !children_are_interrupted()) {
        if (children_reap(self, NULL))
            alive--;
        else
            usleep(1000);
    }
    vec_each (each, self) {
        each->was_killed = each->pid != 0;
        if (each->pid)
            kill(each->pid, SIGKILL);
    }
    vec_each (each, self)
        if (each->pid)
            bury(each);
}

bool children_check_descriptors(size_t processes, error *err) {
    /* The broker needs one for each process, and ZeroMQ aborts if it runs out. */
    enum { DESCRIPTORS_BESIDES = 32 };
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    if (limit.rlim_cur < processes + 1024 && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    if (limit.rlim_cur >= processes + DESCRIPTORS_BESIDES)
        return true;
    return fail(err,
                "this run needs %zu file descriptors, and the limit on open files is %zu; raise it "
                "with `ulimit -n`, or use --per-process",
                processes + DESCRIPTORS_BESIDES, (size_t)limit.rlim_cur);
}
