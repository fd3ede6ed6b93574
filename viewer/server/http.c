#include "viewer/server/http.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/text.h"
#include "viewer/server/guard.h"
#include "viewer/server/microhttpd.h"
#include "viewer/server/page.h"

enum { MOST_CONNECTIONS = 256, IDLE_SECONDS = 60 };

struct http_server {
    microhttpd library;
    struct MHD_Daemon *daemon;
    guard gate;
    const http_route *routes;
    void *context;
    char path[64], address[96]; /* The page's. */
};

typedef struct {
    http_server *server;
    struct MHD_Connection *connection;
    const char *method;
    http_query query;
    const char *header, *header_value; /* One that this answer has besides the usual; or NULL. */
} exchange;

const char *http_parameter(const http_query *self, const char *name) {
    for (size_t i = 0; i < self->names.count; i++)
        if (text_equal(self->names.items[i], name))
            return self->values.items[i];
    return NULL;
}

static enum MHD_Result respond(const exchange *self, http_status status, const char *media_type,
                               const char *text) {
    const microhttpd *library = &self->server->library;
    struct MHD_Response *response =
        library->create_response_from_buffer(strlen(text), (char *)text, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    library->add_response_header(response, "Content-Type", media_type);
    for (size_t i = 0; guard_headers[i][0]; i++)
        library->add_response_header(response, guard_headers[i][0], guard_headers[i][1]);
    if (self->header)
        library->add_response_header(response, self->header, self->header_value);
    enum MHD_Result queued = library->queue_response(self->connection, status, response);
    library->destroy_response(response);
    return queued;
}

static enum MHD_Result respond_in_json(const exchange *self, http_status status, json_t *value) {
    char *text = page_json_text(value);
    enum MHD_Result queued = text ? respond(self, status, "application/json", text) : MHD_NO;
    free(text);
    json_decref(value);
    return queued;
}

static enum MHD_Result refuse(exchange *self, http_status status) {
    text_repair(self->query.fault.message);
    return respond_in_json(self, status, json_pack("{ss}", "error", self->query.fault.message));
}

static enum MHD_Result take_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    http_query *query = context;
    vec_push(&query->names, name);
    vec_push(&query->values, value ? value : "");
    return MHD_YES;
}

static bool check_parameters(http_query *query, const http_route *route) {
    for (size_t i = 0; i < query->names.count; i++) {
        const char *name = query->names.items[i];
        const char *value = query->values.items[i];
        if (!text_is_among(name, route->parameters)) {
            error_set(&query->fault, "%s has no parameter \"%.80s\"; it takes", route->name, name);
            for (const char *const *known = route->parameters; *known; known++)
                error_append(&query->fault, " %s%s", *known, known[1] ? "," : "");
            error_append(&query->fault, "%s", *route->parameters ? "" : " none");
            return false;
        }
        if (http_parameter(query, name) != value)
            return fail(&query->fault, "%s is given twice", name);
        if (text_valid_length(value, strlen(value)) < strlen(value))
            return fail(&query->fault, "%s is not UTF-8", name);
    }
    return true;
}

static enum MHD_Result answer_route(exchange *self, const http_route *route) {
    http_query *query = &self->query;
    self->server->library.get_connection_values(self->connection, MHD_GET_ARGUMENT_KIND,
                                                take_parameter, query);
    json_t *answer =
        check_parameters(query, route) ? route->answer(self->server->context, query) : NULL;
    vec_free(&query->names);
    vec_free(&query->values);
    return answer ? respond_in_json(self, HTTP_OK, answer) : refuse(self, query->status);
}

static enum MHD_Result answer(exchange *self, const char *name) {
    const http_route *route = self->server->routes;
    while (route->name && !text_equal(route->name, name))
        route++;
    const char *method = route->name ? route->method : "GET";
    if (!route->name && !page_text(name)) {
        error_set(&self->query.fault, "there is no route or file \"%.80s\"", name);
        return refuse(self, HTTP_NOT_FOUND);
    }
    if (!text_equal(self->method, method)) {
        self->header = "Allow";
        self->header_value = method;
        error_set(&self->query.fault, "%s takes only %s", name, method);
        return refuse(self, HTTP_WRONG_METHOD);
    }
    return route->name ? answer_route(self, route)
                       : respond(self, HTTP_OK, page_media_type(name), page_text(name));
}

static const char *header_of(const exchange *self, const char *name) {
    return self->server->library.lookup_connection_value(self->connection, MHD_HEADER_KIND, name);
}

/* The library calls once for the headers, then for each piece of a body, and then once more. */
static enum MHD_Result take_request(void *context, struct MHD_Connection *connection,
                                    const char *path, const char *method, const char *version,
                                    const char *body, size_t *body_size, void **progress) {
    (void)version, (void)body;
    exchange self = {context, connection, method, .query.status = HTTP_BAD_QUERY};
    const char *rest = guard_admit(&self.server->gate, path, header_of(&self, "Host"),
                                   header_of(&self, "Origin"), &self.query.fault);
    const char *wanted = header_of(&self, "Accept");
    if (!rest && wanted && strstr(wanted, "text/html")) /* Most likely, it is a bookmark. */
        return respond(&self, HTTP_FORBIDDEN, page_media_type(PAGE_REFUSAL),
                       page_text(PAGE_REFUSAL));
    if (!rest)
        return refuse(&self, HTTP_FORBIDDEN);
    if (!*progress || *body_size > 0) {
        *progress = context;
        *body_size = 0;
        return MHD_YES;
    }
    if (*rest)
        return answer(&self, rest[1] ? rest + 1 : PAGE_START);
    self.header = "Location"; /* Without its last slash, the page would not find its files. */
    self.header_value = self.server->path;
    return respond(&self, HTTP_MOVED, "text/plain", "");
}

/* Sets the port, if it was 0. */
static int listen_on_loopback(uint16_t *port, error *err) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
        listen(listener, MOST_CONNECTIONS) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    error_set(err, "cannot listen on 127.0.0.1:%u: %s%s", *port, strerror(errno),
              *port ? "; give another --port, or none" : "");
    if (listener >= 0)
        close(listener);
    return -1;
}

static bool start(http_server *self, uint16_t port, error *err) {
    int listener = listen_on_loopback(&port, err);
    if (listener < 0)
        return false;
    snprintf(self->path, sizeof self->path, "/%s/", self->gate.key);
    snprintf(self->address, sizeof self->address, "http://127.0.0.1:%u%s", port, self->path);
    self->daemon = self->library.start_daemon(
        MHD_USE_EPOLL, 0, NULL, NULL, take_request, self, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    return self->daemon || fail(err, "cannot start the viewer's server: %s", strerror(errno));
}

http_server *http_open(uint16_t port, const http_route *routes, void *context, error *err) {
    http_server *self = memory_new(1, sizeof *self);
    self->routes = routes;
    self->context = context;
    if (microhttpd_load(&self->library, err) && guard_init(&self->gate, err) &&
        start(self, port, err))
        return self;
    http_close(self);
    return NULL;
}

void http_close(http_server *self) {
    if (!self)
        return;
    if (self->daemon)
        self->library.stop_daemon(self->daemon);
    free(self);
}

const char *http_address(const http_server *self) {
    return self->address;
}

int http_descriptor(const http_server *self) {
    return self->library.get_daemon_info(self->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

int http_patience_ms(const http_server *self, int most) {
    MHD_UNSIGNED_LONG_LONG due_ms;
    bool is_due = self->library.get_timeout(self->daemon, &due_ms) == MHD_YES;
    return is_due && due_ms < (unsigned)most ? (int)due_ms : most;
}

void http_serve(http_server *self) {
    self->library.run(self->daemon);
}
