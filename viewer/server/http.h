/* Serves the page, and a table of routes, on loopback. It has no thread: it works when called. */
#pragma once

#include <jansson.h>

#include "common/base/error.h"
#include "common/base/memory.h"

typedef enum {
    HTTP_OK = 200,
    HTTP_MOVED = 307,
    HTTP_BAD_QUERY = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_OUT_OF_RANGE = 416,
} http_status;

typedef struct {
    text_list names, values; /* Its parameters: valid UTF-8, and each known to the route. */
    /* For a route to fill in if it refuses. The status starts as HTTP_BAD_QUERY. */
    http_status status;
    error fault;
} http_query;

/* NULL if it was not given. */
const char *http_parameter(const http_query *self, const char *name);

typedef struct {
    const char *method, *name;
    const char *const *parameters; /* Ends in NULL. */
    /* NULL to refuse. The server consumes the result. */
    json_t *(*answer)(void *context, http_query *query);
} http_route;

typedef struct http_server http_server;

/* Port 0 takes any that is free. The routes end with a zeroed one. */
http_server *http_open(uint16_t port, const http_route *routes, void *context, error *err);
/* NULL is harmless. */
void http_close(http_server *self);

/* The page's, with its key. */
const char *http_address(const http_server *self);

/* http_serve has work when this is readable, or after http_patience_ms, which is at most `most`. */
int http_descriptor(const http_server *self);
int http_patience_ms(const http_server *self, int most);

/* Does what can be done without waiting. */
void http_serve(http_server *self);
