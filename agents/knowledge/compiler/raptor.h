/* The RDF parser, loaded only when an ontology is read. It needs some forty other libraries, which
 * every agent's process would load too if it were linked. */
#pragma once

#include <raptor2.h>
#include <stdbool.h>

#include "common/base/error.h"

#define RAPTOR_FUNCTIONS(EACH) \
    EACH(new_world_internal) \
    EACH(free_world) \
    EACH(world_set_flag) \
    EACH(world_set_log_handler) \
    EACH(new_parser) \
    EACH(free_parser) \
    EACH(new_uri) \
    EACH(free_uri) \
    EACH(uri_as_string) \
    EACH(parser_set_option) \
    EACH(parser_set_statement_handler) \
    EACH(parser_get_locator) \
    EACH(parser_parse_start) \
    EACH(parser_parse_chunk) \
    EACH(parser_parse_abort)

/* Each member is the function raptor_MEMBER. */
typedef struct {
#define RAPTOR_MEMBER(name) __typeof__(raptor_##name) *name;
    RAPTOR_FUNCTIONS(RAPTOR_MEMBER)
} raptor_library;

bool raptor_library_load(raptor_library *self, error *err);
