#include "runner/conform/session.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/limits.h"
#include "common/net/link.h"
#include "common/storage/run_folder.h"
#include "runner/processes/clients.h"
#include "runner/processes/last_words.h"
#include "runner/processes/sockets.h"

#define LOG_FILE "output"

bool session_open(session *self, const candidate *program, double deadline_seconds, error *err) {
    *self = (session){program, .lifeline = {-1, -1}};
    char *endpoint;
    if (!socket_folder_make(&self->memory, &self->folder, &endpoint, err) ||
        !token_make(&self->memory, &self->token, err))
        return false;
    if (pipe2(self->lifeline, O_CLOEXEC) != 0)
        return fail(err, "cannot make a pipe: %s", strerror(errno));
    self->socket = router_open(endpoint, err);
    const char *address =
        self->socket && program->connects_by_tcp ? router_loopback(self->socket, err) : endpoint;
    if (!self->socket || !address)
        return false;
    unsetenv(ENV_KEY_FILE);
    unsetenv(ENV_BROKER_KEY);
    child_spec spec = {program->words[0],
                       program->words,
                       ".",
                       run_folder_file(&self->memory, self->folder, LOG_FILE),
                       self->token,
                       self->lifeline[0],
                       .signal_when_orphaned = SIGKILL,
                       .broker = address};
    if (program->speaks_json)
        client_put_behind_relay(&spec, &self->memory, program->is_shared, deadline_seconds);
    return children_start(&self->children, &spec, 0, err);
}

void session_close(session *self, bool show_last_words) {
    children_end(&self->children, 0);
    if (show_last_words && self->children.count > 0)
        last_words_print(self->children.items[0].log, 0);
    router_close(self->socket);
    for (size_t i = 0; i < COUNT_OF(self->lifeline); i++)
        if (self->lifeline[i] >= 0)
            close(self->lifeline[i]);
    if (self->folder) {
        unlink(run_folder_file(&self->memory, self->folder, LOG_FILE));
        socket_folder_remove(&self->memory, self->folder);
    }
    vec_free(&self->children);
    vec_free(&self->address);
    arena_free(&self->memory);
}

static const Wits__ToBroker *read_frame(session *self, const broker_event *event, error *err) {
    if (event->kind == BROKER_MANY_FRAMES) {
        error_set(
            err,
            "sent a message of several frames; use a DEALER socket, and send one frame at a time");
        return NULL;
    }
    if (event->frame.size > FRAME_SOFT_LIMIT_BYTES) {
        error_set(err, "sent a frame of more than %zu MiB; cut answers and snapshots into several",
                  FRAME_SOFT_LIMIT_BYTES / MIB);
        return NULL;
    }
    self->address.count = 0;
    buffer_add(&self->address, event->address.bytes, event->address.size);
    const Wits__ToBroker *frame = wire_read(&self->memory, to_broker, event->frame, err);
    if (!frame)
        error_prefix(err, "sent a frame that is not a ToBroker: ");
    return frame;
}

/* Its log is about to be deleted, so the account of its end must not name it. */
static void reap(session *self) {
    error how;
    const child *dead = children_reap(&self->children, &how);
    if (!dead)
        return;
    child_hide_log(dead, &how);
    self->ending = how;
    if (self->program->speaks_json && dead->has_failed)
        last_words_find(dead->log, 0, RELAY_VERDICT, &self->verdict);
}

/* What the program sent before it ended is still read. */
static bool await_frame(session *self, double seconds, broker_event *event) {
    for (double give_up_at = clock_seconds() + seconds; clock_seconds() < give_up_at;) {
        bool had_ended = *self->ending.message != '\0';
        if (router_receive(self->socket, true, event))
            return true;
        if (had_ended)
            return false;
        reap(self);
    }
    return false;
}

bool session_check_verdict(const session *self, error *err) {
    return !*self->verdict.message ||
           fail(err, "%s", self->verdict.message + strlen(RELAY_VERDICT));
}

static void advise(const session *self, error *err) {
    const candidate *program = self->program;
    bool has_spoken = self->address.count > 0;
    if (program->speaks_json && session_check_verdict(self, err) && !*self->ending.message)
        error_append(err, "; " FLUSHING_ADVICE);
    if (program->speaks_json || has_spoken)
        return;
    if (!program->connects_by_tcp)
        error_append(err, "; if its ZeroMQ has no ipc, as JeroMQ has none, give --connects-by tcp");
    error_append(err, "; if it reads lines of JSON, give --speaks json");
}

const Wits__ToBroker *session_receive(session *self, const char *awaited, double seconds,
                                      error *err) {
    broker_event event;
    if (await_frame(self, seconds, &event))
        return read_frame(self, &event, err);
    if (*self->ending.message)
        error_set(err, "ended before it sent %s: it %s", awaited, self->ending.message);
    else
        error_set(err, "was silent: it did not send %s within %g s", awaited, seconds);
    advise(self, err);
    return NULL;
}

void session_send(session *self, const Wits__FromBroker *frame, bool future) {
    static const uint8_t field_1000[] = {0xc2, 0x3e, 0x00};
    buffer encoded = {0};
    if (frame)
        wire_encode(&encoded, &frame->base);
    if (future)
        buffer_add(&encoded, field_1000, sizeof field_1000);
    router_send(self->socket, buffer_slice(&self->address), buffer_slice(&encoded));
    vec_free(&encoded);
}

bool session_await_exit(session *self, double seconds, const Wits__ToBroker **stray) {
    broker_event event;
    *stray = await_frame(self, seconds, &event) ? read_frame(self, &event, &(error){{0}}) : NULL;
    return *self->ending.message != '\0';
}
