/* Reads ConceptNet 5's English edges into a draft, a line at a time. */
#pragma once

#include "agents/knowledge/compiler/draft.h"

/* Lines of title and header before the first edge. */
enum { CONCEPTNET_MOST_HEADINGS = 10 };

/* Set `draft`, and zero the rest. */
typedef struct {
    knowledge_draft *draft;
    /* The first edge sets the shape that every other must have. */
    char separator;
    size_t columns;
    size_t headings; /* Lines before it. */
} conceptnet_reader;

/* Whether a line starts like an edge. */
bool conceptnet_is_edge(const char *line);

/* Overwrites the line. An error does not say where it is. */
bool conceptnet_read_line(conceptnet_reader *self, char *line, error *err);
