/* The baseline for the barrier: a world, a broker and agents as processes that pass a few bytes
 * through ZeroMQ in the pattern of a tick, and do nothing else.
 *
 * Usage: bare-relay ENDPOINT AGENTS TICKS [exec]. Prints agent-steps per second. Its clients are
 * forks, or with `exec` programs of their own, as agents are. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zmq.h>

#include "common/base/clock.h"
#include "common/base/memory.h"

enum { PAYLOAD_BYTES = 12, LONGEST_ADDRESS = 16, PATIENCE_MS = 30000 };

typedef struct {
    char bytes[LONGEST_ADDRESS];
    size_t size;
} address;

static int checked(int result) {
    if (result < 0) {
        perror("bare-relay");
        exit(EXIT_FAILURE);
    }
    return result;
}

static void *open_socket(void *context, int type) {
    void *socket = zmq_socket(context, type);
    checked(zmq_setsockopt(socket, ZMQ_RCVTIMEO, &(int){PATIENCE_MS}, sizeof(int)));
    return socket;
}

/* The world and the agents alike: answer every frame, until an empty one. */
static void be_client(const char *endpoint) {
    void *context = zmq_ctx_new();
    void *socket = open_socket(context, ZMQ_DEALER);
    char payload[PAYLOAD_BYTES] = {0};
    checked(zmq_connect(socket, endpoint));
    do
        checked(zmq_send(socket, payload, sizeof payload, 0));
    while (checked(zmq_recv(socket, payload, sizeof payload, 0)) > 0);
    zmq_close(socket);
    zmq_ctx_term(context);
}

static address receive(void *socket) {
    address from;
    char payload[PAYLOAD_BYTES];
    from.size = (size_t)checked(zmq_recv(socket, from.bytes, sizeof from.bytes, 0));
    checked(zmq_recv(socket, payload, sizeof payload, 0));
    return from;
}

static void send_to(void *socket, const address *to, size_t size) {
    static const char payload[PAYLOAD_BYTES];
    checked(zmq_send(socket, to->bytes, to->size, ZMQ_SNDMORE));
    checked(zmq_send(socket, payload, size, 0));
}

/* Whoever arrives first plays the world. */
static double be_broker(const char *endpoint, size_t agents, size_t ticks) {
    void *context = zmq_ctx_new();
    void *socket = open_socket(context, ZMQ_ROUTER);
    checked(zmq_bind(socket, endpoint));
    address *clients = memory_new(agents + 1, sizeof *clients);
    for (size_t i = 0; i <= agents; i++)
        clients[i] = receive(socket);
    double began_at = clock_seconds();
    for (size_t tick = 0; tick < ticks; tick++) {
        for (size_t i = 1; i <= agents; i++)
            send_to(socket, &clients[i], PAYLOAD_BYTES);
        for (size_t i = 1; i <= agents; i++)
            receive(socket);
        send_to(socket, &clients[0], PAYLOAD_BYTES);
        receive(socket);
    }
    double seconds = clock_seconds() - began_at;
    for (size_t i = 0; i <= agents; i++)
        send_to(socket, &clients[i], 0);
    free(clients);
    zmq_close(socket);
    zmq_ctx_term(context);
    return (double)(agents * ticks) / seconds;
}

int main(int argc, char **argv) {
    if (argc == 2) {
        be_client(argv[1]);
        return EXIT_SUCCESS;
    }
    if (argc != 4 && argc != 5) {
        fputs("usage: bare-relay ENDPOINT AGENTS TICKS [exec]\n", stderr);
        return 2;
    }
    size_t agents = strtoul(argv[2], NULL, 10);
    for (size_t i = 0; i <= agents; i++) {
        if (checked(fork()) == 0) { /* Before any context exists, so nothing is inherited. */
            if (argc == 5)
                checked(execl(argv[0], argv[0], argv[1], NULL));
            be_client(argv[1]);
            return EXIT_SUCCESS;
        }
    }
    printf("%.0f\n", be_broker(argv[1], agents, strtoul(argv[3], NULL, 10)));
    while (wait(NULL) > 0)
        continue;
    return EXIT_SUCCESS;
}
