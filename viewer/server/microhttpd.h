/* The HTTP library, loaded only by the process that serves. It brings GnuTLS and its libraries,
 * which every agent's process would load and set up too if it were linked. */
#pragma once

#include <microhttpd.h>
#include <stdbool.h>

#include "common/base/error.h"

#define MICROHTTPD_FUNCTIONS(EACH) \
    EACH(start_daemon) \
    EACH(stop_daemon) \
    EACH(get_daemon_info) \
    EACH(get_timeout) \
    EACH(run) \
    EACH(lookup_connection_value) \
    EACH(get_connection_values) \
    EACH(create_response_from_buffer) \
    EACH(add_response_header) \
    EACH(queue_response) \
    EACH(destroy_response)

/* Each member is the function MHD_MEMBER. */
typedef struct {
#define MICROHTTPD_MEMBER(name) __typeof__(MHD_##name) *name;
    MICROHTTPD_FUNCTIONS(MICROHTTPD_MEMBER)
} microhttpd;

bool microhttpd_load(microhttpd *self, error *err);
