/* Tells from a file's first bytes which kind of source it is. */
#pragma once

#include "common/base/arena.h"

/* In the order in which they are read: those that settle what words mean come first. */
typedef enum {
    FILE_WORDNET,
    FILE_YAML,
    FILE_RDF_XML,
    FILE_TURTLE,
    FILE_N_QUADS, /* N-Triples too. */
    FILE_CONCEPTNET,
    FILE_FORMATS
} file_format;

typedef struct {
    const char *path; /* For WordNet, its folder. */
    file_format format;
} source_file;

bool recognise_source(arena *memory, const char *path, source_file *out, error *err);
