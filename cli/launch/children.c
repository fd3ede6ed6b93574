#include "cli/launch/children.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/knowledge_cache.h"
#include "cli/output.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/link.h"

enum { EXEC_FAILED = 127 };

static bool place_descriptor(int from, int to) {
    return from >= 0 && (from == to ? fcntl(to, F_SETFD, 0) : dup2(from, to)) >= 0;
}

/* The launcher has no threads, so its child may call anything before exec. */
static _Noreturn void become(const child_spec *spec, int log, pid_t parent) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, spec->signal_when_orphaned);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    if (spec->token)
        setenv(ENV_TOKEN, spec->token, 1);
    if (place_descriptor(log, STDOUT_FILENO) && place_descriptor(log, STDERR_FILENO) &&
        place_descriptor(spec->inherited, INHERITED_DESCRIPTOR) &&
        place_descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) &&
        chdir(spec->folder) == 0)
        execvp(spec->program, (char *const *)spec->argv);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", spec->program, strerror(errno));
    _exit(EXEC_FAILED);
}

void children_set_environment(arena *memory, const char *knowledge_path) {
    setenv(ENV_KNOWLEDGE, knowledge_path, 1);
    setenv(ENV_LIFELINE, arena_format(memory, "%d", INHERITED_DESCRIPTOR), 1);
    char *own_program = realpath("/proc/self/exe", NULL);
    const char *library = path_beside(memory, own_program ? own_program : "", "libwits-minds.so");
    if (access(library, R_OK) == 0)
        setenv("WITS_MINDS_LIBRARY", library, 0);
    free(own_program);
}

bool children_start(child_list *self, const child_spec *spec, uint32_t role, error *err) {
    int log = open(spec->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0)
        return fail(err, "cannot write %s: %s", spec->log, strerror(errno));
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0)
        become(spec, log, parent);
    int cause = errno;
    close(log);
    if (pid < 0)
        return fail(err, "cannot start process %zu: %s; use --per-process to need fewer",
                    self->count + 1, strerror(cause));
    setpgid(pid, pid); /* Either side may get there first. */
    vec_push(self, (child){pid, spec->log, .role = role});
    return true;
}

/* Without its last line break. */
static char *read_tail(const char *log, char *tail, size_t room) {
    FILE *file = fopen(log, "re");
    if (file)
        fseek(file, -(long)(room - 1), SEEK_END);
    size_t length = file ? fread(tail, 1, room - 1, file) : 0;
    if (file)
        fclose(file);
    while (length > 0 && tail[length - 1] == '\n')
        length--;
    tail[length] = '\0';
    return tail;
}

static void quote_last_line(const char *log, error *how) {
    char tail[400];
    const char *last_break = strrchr(read_tail(log, tail, sizeof tail), '\n');
    if (*tail)
        error_append(how, "; %s ends: %s", log, last_break ? last_break + 1 : tail);
}

void child_print_last_words(const child *dead) {
    enum { USUAL_LINES = 20 };
    char tail[16000];
    text_list lines = {0};
    size_t first = SIZE_MAX;
    for (char *rest = read_tail(dead->log, tail, sizeof tail); rest;) {
        vec_push(&lines, strsep(&rest, "\n"));
        first = strstr(*vec_last(&lines), " failed at tick ") ? lines.count - 1 : first;
    }
    if (first == SIZE_MAX)
        first = lines.count - MIN(lines.count, USUAL_LINES);
    /* A single line is quoted with the death itself. */
    for (size_t i = first; lines.count - first > 1 && i < lines.count; i++)
        print_line(stderr, "%s", lines.items[i]);
    vec_free(&lines);
}

/* The group goes first: until its leader is reaped, its number cannot be another's. */
static void bury(child *dead) {
    kill(-dead->pid, SIGKILL);
    waitpid(dead->pid, NULL, 0);
    dead->pid = 0;
}

const child *children_reap(child_list *self, error *how) {
    for (siginfo_t ended = {0};
         waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0;
         ended.si_pid = 0) {
        vec_each (each, self) {
            if (each->pid != ended.si_pid)
                continue;
            bury(each);
            if (ended.si_code == CLD_EXITED)
                error_set(how, "exited with status %d", ended.si_status);
            else
                error_set(how, "was killed by signal %d (%s)", ended.si_status,
                          strsignal(ended.si_status));
            each->has_failed =
                ended.si_code == CLD_EXITED ? ended.si_status != 0 : ended.si_status == SIGABRT;
            if (ended.si_code == CLD_EXITED || each->has_failed)
                quote_last_line(each->log, how);
            return each;
        }
        /* One that the launcher's process had before it was the launcher. */
        waitpid(ended.si_pid, NULL, 0);
    }
    return NULL;
}

void children_end(child_list *self, double patience_seconds) {
    double give_up_at = clock_seconds() + patience_seconds;
    size_t alive = 0;
    vec_each (each, self)
        alive += each->pid != 0;
    while (alive > 0 && clock_seconds() < give_up_at) {
        if (children_reap(self, &(error){{0}}))
            alive--;
        else
            usleep(1000);
    }
    vec_each (each, self)
        if (each->pid)
            kill(each->pid, SIGKILL);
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
