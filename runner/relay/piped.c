#include "runner/relay/piped.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/machine.h"
#include "common/base/text.h"
#include "common/net/link.h"
#include "runner/relay/stall.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ONE_LINE "write one line for each turn, and anything else to stderr"
#define LONGEST_LOAD_SECONDS 5.0
/* With more threads than this for each core, a busy program's time runs slower, down to a share. */
#define CROWD 8.0
#define LEAST_SHARE 0.1
enum { EXEC_FAILED = 127, READ_BYTES = 65536, EXCERPT_BYTES = 60 };
enum { LOOK_MS = 50, LOAD_LOOK_US = 2000 };
/* One look takes in a pipeline's processes one after another, so it could be deceived. */
enum { LOOKS_TO_BE_SURE = 6, LOOKS_AT_AN_ENDING = 40 };

static void close_end(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* It stays in our process group, with which the launcher ends all that it starts. */
static _Noreturn void become(const char *const *words, int input, int output, pid_t parent) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    const char *const *ours =
        WORDS(ENV_BROKER, ENV_TOKEN, ENV_KEY_FILE, ENV_BROKER_KEY, ENV_LIFELINE);
    while (*ours)
        unsetenv(*ours++);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0)
        execvp(words[0], (char *const *)words);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], strerror(errno));
    _exit(EXEC_FAILED);
}

bool piped_start(piped *self, const char *const *words, error *err) {
    int in[2] = {-1, -1};
    int out[2] = {-1, -1};
    pid_t parent = getpid();
    pid_t pid = pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid == 0)
        become(words, in[0], out[1], parent);
    int cause = errno;
    close_end(&in[0]);
    close_end(&out[1]);
    *self = (piped){MAX(pid, 0), .input = in[1], .output = out[0]};
    if (pid < 0)
        return fail(err,
                    "could not be started: %s; with `per process` on their entry, agents "
                    "share one",
                    strerror(cause));
    fcntl(self->input, F_SETFL, O_NONBLOCK);
    fcntl(self->output, F_SETFL, O_NONBLOCK);
    /* A pipe of one page is writable only once all that was in it has been read. */
    fcntl(self->input, F_SETPIPE_SZ, 1);
    return true;
}

void piped_end(piped *self) {
    if (self->pid) {
        kill(self->pid, SIGKILL);
        waitpid(self->pid, &self->status, 0);
        self->pid = 0;
    }
    close_end(&self->input);
    close_end(&self->output);
    vec_free(&self->heard);
}

void piped_await_start(const piped *self) {
    double give_up_at = clock_seconds() + LONGEST_LOAD_SECONDS;
    while (process_is_busy(self->pid) && clock_seconds() < give_up_at)
        usleep(LOAD_LOOK_US);
}

error piped_excerpt(slice output) {
    size_t length = 0;
    while (length < output.size && !strchr("\r\n", output.bytes[length]))
        length++;
    size_t shown = text_valid_length(output.bytes, MIN(length, EXCERPT_BYTES));
    error excerpt;
    error_set(&excerpt, "`%.*s%s`", (int)shown, output.bytes, shown < length ? "..." : "");
    return excerpt;
}

/* Drops that many bytes, and then what does no harm between two replies. */
static void skip(piped *self, size_t count) {
    const char *text = buffer_text(&self->heard);
    for (;; count += strlen(BYTE_ORDER_MARK)) {
        count += strspn(text + count, " \t\r\n");
        if (strncmp(text + count, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) != 0)
            break;
    }
    if (count == 0)
        return;
    self->heard.count -= count;
    memmove(self->heard.items, text + count, self->heard.count);
    self->searched = 0;
}

/* Takes some of what it has written, without waiting. Returns whether there was any. */
static bool listen_to(piped *self) {
    if (self->output < 0 || self->heard.count > MAX_LINE_BYTES)
        return false;
    uint8_t bytes[READ_BYTES];
    ssize_t size = read(self->output, bytes, sizeof bytes);
    if (size == 0)
        close_end(&self->output);
    if (size <= 0)
        return false;
    buffer_add(&self->heard, bytes, (size_t)size);
    skip(self, 0);
    return true;
}

static bool has_line(piped *self) {
    const uint8_t *end =
        self->searched < self->heard.count
            ? memchr(self->heard.items + self->searched, '\n', self->heard.count - self->searched)
            : NULL;
    self->searched = end ? (size_t)(end - self->heard.items) : self->heard.count;
    return end != NULL;
}

/* Its pipes do not tell, since a child of its own may hold them open. */
static bool has_exited(piped *self) {
    if (self->pid && waitpid(self->pid, &self->status, WNOHANG) == self->pid)
        self->pid = 0;
    return !self->pid;
}

static void await_exit_briefly(piped *self) {
    for (int looks = 0; looks < LOOKS_AT_AN_ENDING && !has_exited(self); looks++)
        usleep(1000 * LOOK_MS);
}

static bool explain_exit(piped *self, const char *when, error *err) {
    self->has_crashed = self->status != 0;
    if (WIFSIGNALED(self->status))
        return fail(err, "was killed by signal %d (%s) %s", WTERMSIG(self->status),
                    strsignal(WTERMSIG(self->status)), when);
    return fail(err, "exited with status %d %s", WEXITSTATUS(self->status), when);
}

static bool explain_early_end(piped *self, error *err) {
    await_exit_briefly(self);
    if (self->pid)
        return fail(err, "closed its stdin or stdout; keep both open until the input ends");
    explain_exit(self, "before it answered", err);
    if (self->status == 0)
        error_append(err, "; answer one line after another, until the input ends");
    return false;
}

/* Whatever it holds back comes out when its input ends. */
static bool explain_stall(piped *self, error *err) {
    if (self->heard.count > 0)
        return fail(err, "waits for input, but has not ended its line; write a newline after each "
                         "decision, and then flush stdout");
    close_end(&self->input);
    await_exit_briefly(self);
    listen_to(self);
    if (self->heard.count > 0)
        return fail(err, "wrote nothing until its input was closed; read one line at a time, and "
                         "flush stdout after each decision");
    return fail(err, "waits for input, but has not answered; write a line for every turn, even if "
                     "it is only {}, and flush stdout");
}

static bool check_silence(const piped *self, error *err) {
    if (self->heard.count == 0)
        return true;
    error excerpt = piped_excerpt(buffer_slice(&self->heard));
    return fail(err, "printed %s when no decision was due; " ONE_LINE, excerpt.message);
}

/* Waits a moment for output, or with POLLOUT for room in its input as well. */
static short look(piped *self, short input_events, bool *was_heard) {
    struct pollfd ends[] = {{self->output, POLLIN},
                            {input_events ? self->input : -1, input_events}};
    poll(ends, COUNT_OF(ends), LOOK_MS);
    *was_heard = listen_to(self); /* After the poll, so that it has all that came before. */
    return ends[1].revents;
}

/* Until it has read all that it was sent. */
static bool await_reading(piped *self, bool must_be_silent, error *err) {
    for (;;) {
        bool was_heard;
        short input = look(self, POLLOUT, &was_heard);
        if (must_be_silent && !check_silence(self, err))
            return false;
        if (input == POLLOUT && !(must_be_silent && was_heard))
            return true;
        if (input & POLLERR || (!was_heard && (self->output < 0 || has_exited(self))))
            return explain_early_end(self, err);
    }
}

static bool send_bytes(piped *self, slice rest, error *err) {
    for (;;) {
        ssize_t written = write(self->input, rest.bytes, rest.size);
        if (written > 0)
            rest = (slice){rest.bytes + written, rest.size - (size_t)written};
        if (rest.size == 0)
            return true;
        if (!await_reading(self, false, err))
            return false;
    }
}

static bool await_line(piped *self, error *err) {
    for (int stalled_looks = 0; !has_line(self) && self->heard.count <= MAX_LINE_BYTES;) {
        bool was_over = self->output < 0 || !self->pid;
        bool was_heard = was_over && listen_to(self);
        if (was_over && !was_heard)
            return explain_early_end(self, err);
        if (!was_over)
            look(self, 0, &was_heard);
        bool is_stalled =
            !was_heard && !has_exited(self) && process_is_stalled(self->pid, self->input);
        stalled_looks = is_stalled ? stalled_looks + 1 : 0;
        if (stalled_looks == LOOKS_TO_BE_SURE)
            return explain_stall(self, err);
    }
    return self->searched <= MAX_LINE_BYTES ||
           fail(err, "wrote a line of more than %zu MiB; send less in one decision",
                MAX_LINE_BYTES / MIB);
}

/* The first byte goes ahead. A program that has read it is done with its last turn, and cannot yet
 * answer this one. So whatever it has written by then is one line too many, however late it came.
 */
bool piped_ask(piped *self, slice line, buffer *reply, error *err) {
    if (!check_silence(self, err) || !send_bytes(self, (slice){line.bytes, 1}, err) ||
        !await_reading(self, true, err) ||
        !send_bytes(self, (slice){line.bytes + 1, line.size - 1}, err) || !await_line(self, err))
        return false;
    reply->count = 0;
    buffer_add(reply, self->heard.items, self->searched);
    skip(self, self->searched);
    return true;
}

void piped_dismiss(piped *self) {
    close_end(&self->input);
    self->checked_at = clock_seconds();
}

static void count_time(piped *self) {
    double now = clock_seconds();
    if (now - self->checked_at < LOOK_MS / 1000.0)
        return;
    double share =
        process_is_busy(self->pid) ? CROWD * machine_cores() / MAX(machine_runnable(), 1) : 1;
    /* A longer gap may mean that the whole run was stopped. */
    self->dismissed_seconds += MIN(now - self->checked_at, 1) * MIN(MAX(share, LEAST_SHARE), 1);
    self->checked_at = now;
}

bool piped_check_leaving(piped *self, double patience_seconds, error *err) {
    bool has_gone = has_exited(self);
    listen_to(self);
    if (!check_silence(self, err))
        return false;
    if (has_gone)
        return self->status == 0 || explain_exit(self, "after its last turn", err);
    count_time(self);
    return patience_seconds == 0 || self->dismissed_seconds < patience_seconds ||
           fail(err,
                "did not exit within %g s of the end of its input; stop when there is no more to "
                "read, or give it a longer `deadline`",
                patience_seconds);
}
