#include "broker/sockets/control.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

bool control_send(int channel, const ProtobufCMessage *message) {
    buffer bytes = {0};
    size_t length = protobuf_c_message_get_packed_size(message);
    buffer_add(&bytes, &length, sizeof length);
    wire_encode(&bytes, message);
    size_t done = 0;
    while (done < bytes.count) {
        ssize_t sent = send(channel, bytes.items + done, bytes.count - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        done += sent > 0 ? (size_t)sent : 0;
    }
    bool whole = done == bytes.count;
    vec_free(&bytes);
    return whole;
}

bool control_is_readable(int channel, int timeout_ms) {
    return poll(&(struct pollfd){.fd = channel, .events = POLLIN}, 1, timeout_ms) > 0;
}

bool control_is_writable(int channel) {
    return poll(&(struct pollfd){.fd = channel, .events = POLLOUT}, 1, 0) > 0;
}

static bool receive_all(int channel, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(channel, (char *)bytes + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

void *control_receive(int channel, arena *memory, const ProtobufCMessageDescriptor *type) {
    size_t length = 0;
    if (!receive_all(channel, &length, sizeof length))
        return NULL;
    uint8_t *bytes = arena_take(memory, length);
    return receive_all(channel, bytes, length)
               ? wire_decode_message(memory, type, (slice){bytes, length})
               : NULL;
}
