/* Printing text that may hold users' or agents' words, which a terminal must not obey. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "common/base/error.h"

/* One line, with any control characters in it spelled out. */
PRINTF_LIKE(2) void print_line(FILE *stream, const char *format, ...);

/* A file's whole text on stdout: as it is, unless that is a terminal. */
void print_document(const char *text);

/* One line on stdout. Consumes the value. */
void print_json(json_t *value);

/* Replaces the file with the value, laid out for reading. */
bool json_save(const char *path, const json_t *value, error *err);

/* A member's text, or "" if it has none. */
const char *json_text(const json_t *object, const char *key);

/* An integer if the number is whole, so that 50 does not print as 50.0. */
json_t *json_plain_number(double value);

/* Leaves an empty text out. */
void json_set_text(json_t *object, const char *key, const char *text);
