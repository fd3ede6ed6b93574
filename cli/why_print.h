/* An answer in the terminal. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* The tree of steps, and then what else could be asked. */
void answer_print(FILE *stream, const json_t *answer, const char *heading_of_others);
