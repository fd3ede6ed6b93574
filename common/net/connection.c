#include "common/net/connection.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zmq.h>

static void set_option(void *socket, int option, int value) {
    zmq_setsockopt(socket, option, &value, sizeof value);
}

/* With IPv6 on, ZeroMQ would take a name's IPv6 address, and miss a broker on its IPv4 one. */
void connection_choose_family(void *socket, const char *endpoint) {
    const char *port = strrchr(endpoint, ':');
    if (strncmp(endpoint, "tcp://", strlen("tcp://")) != 0 || port < endpoint + strlen("tcp://"))
        return;
    const char *start = endpoint + strlen("tcp://");
    char host[NI_MAXHOST];
    snprintf(host, sizeof host, "%.*s", (int)(port - start), start);
    struct addrinfo *found;
    bool has_ipv4 = !strpbrk(host, "*:") &&
                    getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found) == 0;
    if (has_ipv4)
        freeaddrinfo(found);
    set_option(socket, ZMQ_IPV6, !has_ipv4 && !if_nametoindex(host));
}

void connection_notice_dead_hosts(void *socket, double seconds) {
    set_option(socket, ZMQ_TCP_KEEPALIVE, 1);
    set_option(socket, ZMQ_TCP_KEEPALIVE_IDLE, 1);
    set_option(socket, ZMQ_TCP_KEEPALIVE_INTVL, 1);
    set_option(socket, ZMQ_TCP_MAXRT, (int)MIN(MAX(seconds, 1) * 1000, INT32_MAX));
}

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

static void describe_end(const socket_address *end, __be16 *port, __be32 address[4]) {
    bool is_v4 = end->any.sa_family == AF_INET;
    *port = is_v4 ? end->v4.sin_port : end->v6.sin6_port;
    if (is_v4)
        address[0] = end->v4.sin_addr.s_addr;
    else
        memcpy(address, &end->v6.sin6_addr, sizeof end->v6.sin6_addr);
}

/* Asks the kernel for the socket that has our two addresses the other way round. */
static bool find_tcp_owner(const socket_address *own, const socket_address *other, uid_t *owner) {
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 body;
    } request = {{sizeof request, SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST},
                 {(uint8_t)own->any.sa_family, IPPROTO_TCP, .idiag_states = UINT32_MAX,
                  .id.idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}};
    describe_end(other, &request.body.id.idiag_sport, request.body.id.idiag_src);
    describe_end(own, &request.body.id.idiag_dport, request.body.id.idiag_dst);
    struct {
        struct nlmsghdr header;
        struct inet_diag_msg body;
    } reply = {0};
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return false;
    if (send(kernel, &request, sizeof request, 0) > 0)
        recv(kernel, &reply, sizeof reply, 0);
    close(kernel);
    *owner = reply.body.idiag_uid;
    /* One that has been closed would pass for root's. */
    return reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY &&
           reply.body.idiag_state == TCP_ESTABLISHED && reply.body.idiag_inode != 0;
}

static bool find_owner(int descriptor, uid_t *owner) {
    socket_address own = {0};
    socket_address other = {0};
    if (getsockname(descriptor, &own.any, &(socklen_t){sizeof own}) != 0 ||
        getpeername(descriptor, &other.any, &(socklen_t){sizeof other}) != 0)
        return false;
    if (own.any.sa_family != AF_UNIX)
        return find_tcp_owner(&own, &other, owner);
    struct ucred peer = {0};
    bool is_found =
        getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0;
    *owner = peer.uid;
    return is_found;
}

peer_user connection_peer_user(int descriptor, known_sockets *known) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISSOCK(status.st_mode))
        return PEER_UNKNOWN;
    vec_each (each, known)
        if (*each == status.st_ino)
            return PEER_THIS_USER;
    uid_t owner;
    if (!find_owner(descriptor, &owner))
        return PEER_UNKNOWN;
    if (owner != geteuid())
        return PEER_OTHER_USER;
    vec_push(known, status.st_ino);
    return PEER_THIS_USER;
}
