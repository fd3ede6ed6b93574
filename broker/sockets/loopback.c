#include "broker/sockets/loopback.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/clock.h"
#include "common/net/connection.h"

enum { BACKLOG = 4096, CHUNK_BYTES = 65536, LINGER_MS = 500, RETRY_US = 10000 };

typedef struct {
    int ends[2];
    buffer unsent[2]; /* For each end. The other is not read until this is empty. */
} bridge;

struct loopback {
    struct sockaddr_un target;
    char endpoint[sizeof "tcp://127.0.0.1:65535"];
    int listener, stopper, events;
    VEC(bridge *) bridges;
    pthread_t thread;
};

static bool watch(const loopback *self, int descriptor, uint32_t events, void *subject) {
    return epoll_ctl(self->events, EPOLL_CTL_ADD, descriptor,
                     &(struct epoll_event){events, {.ptr = subject}}) == 0;
}

/* A child that is being started holds copies of the descriptors, so closing is not enough. */
static void close_bridge(loopback *self, bridge *ended) {
    for (size_t i = 0; i < COUNT_OF(ended->ends); i++) {
        epoll_ctl(self->events, EPOLL_CTL_DEL, ended->ends[i], NULL);
        close(ended->ends[i]);
        vec_free(&ended->unsent[i]);
    }
    size_t at = self->bridges.count - 1;
    while (self->bridges.items[at] != ended)
        at--;
    self->bridges.items[at] = *vec_last(&self->bridges);
    self->bridges.count--;
    free(ended);
}

static bool is_this_user(int connection) {
    known_sockets known = {0};
    peer_user user = connection_peer_user(connection, &known);
    vec_free(&known);
    return user == PEER_THIS_USER;
}

static void accept_client(loopback *self) {
    int client = accept4(self->listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (client < 0) {
        usleep(RETRY_US); /* Descriptors have run out, and one may come free. */
        return;
    }
    int inner =
        is_this_user(client) ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0) : -1;
    if (inner < 0) {
        close(client);
        return;
    }
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    bridge *made = memory_new(1, sizeof *made);
    *made = (bridge){{client, inner}};
    vec_push(&self->bridges, made);
    const uint32_t changes = EPOLLIN | EPOLLOUT | EPOLLET;
    if (connect(inner, (struct sockaddr *)&self->target, sizeof self->target) != 0 ||
        !watch(self, client, changes, made) || !watch(self, inner, changes, made))
        close_bridge(self, made);
}

/* Until one of the two would block. Returns false once `from` has ended, and all of it has gone. */
static bool carry(int from, int to, buffer *unsent) {
    for (;;) {
        if (unsent->count == 0) {
            uint8_t bytes[CHUNK_BYTES];
            ssize_t size = recv(from, bytes, sizeof bytes, 0);
            if (size <= 0)
                return size < 0 && errno == EAGAIN;
            buffer_add(unsent, bytes, (size_t)size);
        }
        ssize_t sent = send(to, unsent->items, unsent->count, MSG_NOSIGNAL);
        if (sent < 0 && errno == EAGAIN)
            return true;
        /* An end that has gone takes nothing more, but what it wrote must still be read. */
        size_t done = sent < 0 ? unsent->count : (size_t)sent;
        unsent->count -= done;
        memmove(unsent->items, unsent->items + done, unsent->count);
    }
}

static void tend(loopback *self, bridge *stirred) {
    if (!carry(stirred->ends[0], stirred->ends[1], &stirred->unsent[1]) ||
        !carry(stirred->ends[1], stirred->ends[0], &stirred->unsent[0]))
        close_bridge(self, stirred);
}

/* One event at a time, since a second could be for a bridge that the first has closed. */
static void *serve(void *context) {
    loopback *self = context;
    double give_up_at = 0;
    while (give_up_at == 0 || (self->bridges.count > 0 && clock_seconds() < give_up_at)) {
        struct epoll_event event;
        if (epoll_wait(self->events, &event, 1, give_up_at == 0 ? -1 : LINGER_MS) <= 0)
            continue;
        if (event.data.ptr == &self->stopper)
            give_up_at = clock_seconds() + LINGER_MS / 1000.0;
        else if (event.data.ptr == &self->listener)
            accept_client(self);
        else
            tend(self, event.data.ptr);
    }
    while (self->bridges.count > 0)
        close_bridge(self, *vec_last(&self->bridges));
    return NULL;
}

static bool listen_on_any_port(loopback *self) {
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (bind(self->listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(self->listener, BACKLOG) != 0 ||
        getsockname(self->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0)
        return false;
    snprintf(self->endpoint, sizeof self->endpoint, "tcp://127.0.0.1:%hu", ntohs(address.sin_port));
    return true;
}

/* Signals are for the thread that waits for them. */
static bool start_thread(loopback *self) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&self->thread, NULL, serve, self);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return cause == 0;
}

static void free_loopback(loopback *self) {
    const int descriptors[] = {self->listener, self->stopper, self->events};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    vec_free(&self->bridges);
    free(self);
}

loopback *loopback_open(const char *ipc_endpoint, error *err) {
    loopback *self = memory_new(1, sizeof *self);
    self->target.sun_family = AF_UNIX;
    snprintf(self->target.sun_path, sizeof self->target.sun_path, "%s",
             ipc_endpoint + strlen("ipc://"));
    self->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    self->stopper = eventfd(0, EFD_CLOEXEC);
    self->events = epoll_create1(EPOLL_CLOEXEC);
    if (self->listener >= 0 && listen_on_any_port(self) &&
        watch(self, self->listener, EPOLLIN, &self->listener) &&
        watch(self, self->stopper, EPOLLIN | EPOLLONESHOT, &self->stopper) && start_thread(self))
        return self;
    error_set(err,
              "cannot listen on 127.0.0.1: %s; `connects by: tcp` needs the loopback interface",
              strerror(errno));
    free_loopback(self);
    return NULL;
}

const char *loopback_endpoint(const loopback *self) {
    return self->endpoint;
}

void loopback_close(loopback *self) {
    if (!self)
        return;
    eventfd_write(self->stopper, 1);
    pthread_join(self->thread, NULL);
    free_loopback(self);
}
