#include "agents/knowledge/compiler/recognise.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "agents/knowledge/compiler/conceptnet.h"
#include "agents/knowledge/compiler/wordnet.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/text.h"

#define SAMPLE_BYTES (256 * KIB)
#define WHAT_IS_READ \
    "Wits reads WordNet's folder, ConceptNet's edges, RDF/XML, Turtle, N-Triples, N-Quads and " \
    "YAML"

/* Without a byte order mark or NULs, which leaves the ASCII of UTF-16 readable. */
static char *read_sample(arena *memory, const char *path, error *err) {
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        error_set(err, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    char *sample = arena_take(memory, SAMPLE_BYTES + 1);
    size_t length = 0;
    for (int byte, taken = 0; taken < (int)SAMPLE_BYTES && (byte = gzgetc(file)) >= 0; taken++)
        if (byte && (length > 0 || !strchr("\xef\xbb\xbf\xfe\xff", byte)))
            sample[length++] = (char)byte;
    sample[length] = '\0';
    int status;
    gzerror(file, &status);
    gzclose(file);
    if (length > 0 || status == Z_OK)
        return sample;
    error_set(err, "%s:1: the compressed file is cut off or damaged; get it again", path);
    return NULL;
}

static bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\r\n");
    return text + strspn(text, " \t\r\n");
}

static const char *past_comments(const char *text) {
    for (text += strspn(text, " \t\r\n"); *text == '#';)
        text = next_line(text);
    return text;
}

static bool has_edges(arena *memory, const char *text) {
    for (unsigned line = 0; *text && line <= CONCEPTNET_MOST_HEADINGS; line++) {
        if (conceptnet_is_edge(arena_text_part(memory, text, strcspn(text, "\r\n"))))
            return true;
        text = past_comments(next_line(text));
    }
    return false;
}

/* An IRI in angle brackets has no spaces, and the root of RDF/XML declares namespaces. */
static bool is_xml(const char *text) {
    return *text == '<' && (strchr("?!", text[1]) || text[strcspn(text, "> \t\r\n")] != '>');
}

/* Whether each statement has a line to itself, and an IRI for its predicate. */
static bool is_line_based(const char *text) {
    for (; *next_line(text); text = past_comments(next_line(text))) {
        const char *after_subject = text + strcspn(text, "> \t\r\n");
        const char *end = text + strcspn(text, "\r\n");
        while (end > text && strchr(" \t", end[-1]))
            end--;
        if (!strchr("<_", *text) || after_subject[strspn(after_subject, "> \t")] != '<' ||
            end[-1] != '.')
            return false;
    }
    return true;
}

static bool has_ending(const char *path, const char *ending) {
    const char *found = strcasestr(basename(path), ending);
    return found && (!found[strlen(ending)] || text_equal(found + strlen(ending), ".gz"));
}

static file_format format_of(arena *memory, const char *path, const char *text) {
    if (has_edges(memory, text))
        return FILE_CONCEPTNET;
    if (is_xml(text))
        return FILE_RDF_XML;
    if (starts_with(text, "@prefix") || starts_with(text, "@base") ||
        starts_with(text, "prefix ") || starts_with(text, "base <") || has_ending(path, ".ttl"))
        return FILE_TURTLE;
    if (*text == '<' || starts_with(text, "_:"))
        return has_ending(path, ".nq") || has_ending(path, ".nt") || is_line_based(text)
                   ? FILE_N_QUADS
                   : FILE_TURTLE;
    bool is_a_map = text[strcspn(text, ":\t\r\n")] == ':' || starts_with(text, "---");
    return is_a_map || has_ending(path, ".yaml") || has_ending(path, ".yml") ? FILE_YAML
                                                                             : FILE_FORMATS;
}

/* NULL unless it is one of the things that people may well try. */
static const char *known_mistake(const char *text) {
    if (!*text)
        return "it is empty";
    if (knowledge_is_base(text_slice(text)))
        return "it is a compiled base; name the sources that it was built from, or ask it with "
               "--kb";
    if (starts_with(text, "PK\x03\x04") || strncmp(text, "BZh", 3) == 0 ||
        starts_with(text, "\xfd\x37zXZ"))
        return "it is packed, and not by gzip; unpack it";
    bool is_owl_xml = is_xml(text) && strstr(text, "<Ontology") && !strstr(text, ":RDF");
    if (is_owl_xml || starts_with(text, "Prefix(") || starts_with(text, "Prefix:") ||
        starts_with(text, "Ontology(") || (strchr("{[", *text) && strstr(text, "\"@id\"")))
        return "it is an ontology in another syntax; save it as RDF/XML or Turtle";
    if (is_xml(text) && strcasestr(text, "<html") && !strstr(text, ":RDF"))
        return "it is a web page; download the file itself";
    return NULL;
}

static bool is_wordnet_file(const char *path) {
    for (size_t file = 0; file < WORDNET_FILES; file++)
        if (text_equal(basename(path), wordnet_file_names[file]))
            return true;
    return false;
}

static bool recognise_folder(arena *memory, const char *folder, source_file *out, error *err) {
    const char *inner = arena_format(memory, "%s/dict", folder);
    *out = (source_file){access(inner, F_OK) == 0 ? inner : folder, FILE_WORDNET};
    const char *synsets = wordnet_file_names[WORDNET_SYNSETS];
    return access(arena_format(memory, "%s/%s", out->path, synsets), F_OK) == 0 ||
           fail(err, "%s is a folder, and without %s it is not WordNet's; name the files in it",
                folder, synsets);
}

bool recognise_source(arena *memory, const char *path, source_file *out, error *err) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(err, "cannot open %s: %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return recognise_folder(memory, path, out, err);
    if (is_wordnet_file(path))
        return recognise_folder(memory, path_folder(memory, path), out, err);
    /* A pipe cannot be read twice, and only this source is so large as to need one. */
    *out = (source_file){path, FILE_CONCEPTNET};
    if (!S_ISREG(status.st_mode))
        return true;
    arena scratch = {0};
    const char *sample = read_sample(&scratch, path, err);
    const char *mistake = sample ? known_mistake(past_comments(sample)) : NULL;
    if (sample && !mistake)
        out->format = format_of(&scratch, path, past_comments(sample));
    arena_free(&scratch);
    if (mistake)
        return fail(err, "cannot import %s: %s", path, mistake);
    return sample && (out->format != FILE_FORMATS ||
                      fail(err, "%s:1: this is no source of knowledge; " WHAT_IS_READ, path));
}
