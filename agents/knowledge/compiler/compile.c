#include "agents/knowledge/compiler/compile.h"

#include <limits.h>

#include "agents/knowledge/compiler/conceptnet.h"
#include "agents/knowledge/compiler/place_table.h"
#include "agents/knowledge/compiler/prebuilt.h"
#include "agents/knowledge/compiler/progress.h"
#include "agents/knowledge/compiler/rdf.h"
#include "agents/knowledge/compiler/shipped.h"
#include "agents/knowledge/compiler/wordnet.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/lines.h"
#include "common/base/output.h"
#include "common/base/text.h"

#define DEBIAN_WORDNET_FOLDER "/usr/share/wordnet"
#define MAX_WORDNET_FILE_BYTES (256 * MIB)
enum { LINES_BETWEEN_LOOKS_AT_THE_CLOCK = 4096 };

const char *usual_wordnet_folder(void) {
    const char *named = getenv("WNSEARCHDIR");
    if (named && *named)
        return named;
    static _Thread_local char folder[PATH_MAX];
    arena memory = {0};
    const char *own = prebuilt_path(&memory, "wordnet");
    snprintf(folder, sizeof folder, "%s", own ? own : DEBIAN_WORDNET_FOLDER);
    arena_free(&memory);
    return folder;
}

static bool read_wordnet(knowledge_draft *draft, const char *folder, error *err) {
    buffer files[WORDNET_FILES] = {0};
    char *texts[WORDNET_FILES];
    bool read = true;
    for (size_t file = 0; file < WORDNET_FILES; file++) {
        const char *path = arena_format(&draft->scratch, "%s/%s", folder, wordnet_file_names[file]);
        read = read && file_read(path, MAX_WORDNET_FILE_BYTES, &files[file], err);
        texts[file] = (char *)buffer_text(&files[file]);
    }
    if (!read)
        error_append(err, "; install the package wordnet-base, or set WNSEARCHDIR to its folder");
    if (read && !(read = wordnet_read(draft, texts, err)))
        error_prefix(err, "%s/", folder);
    for (size_t file = 0; file < WORDNET_FILES; file++)
        vec_free(&files[file]);
    return read;
}

static bool read_place_table(knowledge_draft *draft, const char *path, error *err) {
    arena memory = {0};
    const node *root = tree_load(&memory, path, err);
    bool read = root && place_table_read(draft, &root, 1, basename(path), err);
    arena_free(&memory);
    return read;
}

static bool read_shipped_table(knowledge_draft *draft, error *err) {
    arena memory = {0};
    const node **roots = arena_new(&memory, shipped_knowledge_count, sizeof(const node *));
    bool read = true;
    for (size_t i = 0; read && i < shipped_knowledge_count; i++) {
        const shipped_file *file = &shipped_knowledge[i];
        read = (roots[i] = tree_parse(&memory, file->path, text_slice(file->text), err)) != NULL;
    }
    read = read && place_table_read(draft, roots, shipped_knowledge_count, "", err);
    arena_free(&memory);
    return read;
}

static bool read_conceptnet(knowledge_draft *draft, const char *path, error *err) {
    line_reader *lines = lines_open(path, err);
    if (!lines)
        return false;
    conceptnet_reader edges = {.draft = draft};
    progress_meter meter = progress_start(path);
    bool read = true;
    for (char *line; read && (line = lines_next(lines));) {
        read = conceptnet_read_line(&edges, line, err);
        if (lines_number(lines) % LINES_BETWEEN_LOOKS_AT_THE_CLOCK == 0)
            progress_show(&meter, lines_number(lines), lines_progress(lines));
    }
    progress_end(&meter);
    if (!read)
        error_prefix(err, "%s:%zu: ", path, lines_number(lines));
    return lines_close(lines, err) && read &&
           (edges.columns > 0 ||
            fail(err, "%s has no edges of ConceptNet; nothing else is read from a pipe", path));
}

static bool read_file(knowledge_draft *draft, source_file file, error *err) {
    if (file.format == FILE_YAML)
        return read_place_table(draft, file.path, err);
    bool is_conceptnet = file.format == FILE_CONCEPTNET;
    draft_begin_source(draft, is_conceptnet ? SOURCE_CONCEPTNET : SOURCE_ONTOLOGY,
                       arena_format(&draft->scratch, "%s%s", is_conceptnet ? "ConceptNet: " : "",
                                    basename(file.path)));
    return is_conceptnet ? read_conceptnet(draft, file.path, err) : rdf_read(draft, file, err);
}

static void announce(const knowledge_recipe *recipe, const char *path, file_format format) {
    static const char *const titles[FILE_FORMATS] = {
        "WordNet", "YAML", "RDF/XML", "Turtle", "N-Triples or N-Quads", "ConceptNet"};
    if (!recipe->is_quiet)
        print_line(stderr, "Reading %s as %s", path, titles[format]);
}

static bool read_sources(knowledge_draft *draft, const knowledge_recipe *recipe, error *err) {
    if (recipe->wordnet_folder) {
        announce(recipe, recipe->wordnet_folder, FILE_WORDNET);
        if (!read_wordnet(draft, recipe->wordnet_folder, err))
            return false;
    }
    if (recipe->with_table && !read_shipped_table(draft, err))
        return false;
    for (file_format format = FILE_YAML; format < FILE_FORMATS; format++) {
        vec_each (file, &recipe->files) {
            if (file->format != format)
                continue;
            announce(recipe, file->path, format);
            if (!read_file(draft, *file, err))
                return false;
        }
    }
    return true;
}

bool knowledge_compile(const knowledge_recipe *recipe, const char *path, error *err) {
    knowledge_draft draft = {0};
    buffer encoded = {0};
    bool read = read_sources(&draft, recipe, err);
    if (read) {
        draft_link(&draft);
        draft_encode(&draft, &encoded);
    }
    draft_free(&draft);
    bool written = read && file_replace(path, buffer_slice(&encoded), err);
    vec_free(&encoded);
    return written;
}
