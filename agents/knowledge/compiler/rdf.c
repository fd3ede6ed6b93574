#include "agents/knowledge/compiler/rdf.h"

#include <errno.h>
#include <sys/stat.h>
#include <zlib.h>

#include "agents/knowledge/compiler/ontology.h"
#include "agents/knowledge/compiler/progress.h"
#include "agents/knowledge/compiler/raptor.h"
#include "common/base/limits.h"
#include "common/base/lines.h"

#define CHUNK_BYTES (256 * KIB)
/* Relative ids need one. The file's own path would make a base depend on where it was built. */
#define BASE_IRI "file:///ontology"

typedef struct {
    raptor_library raptor;
    raptor_parser *parser;
    const char *path;
    ontology *gathered;
    progress_meter meter;
    size_t lines_fed;
    bool has_failed;
    error *err;
} rdf_reader;

static int line_reached(const rdf_reader *self) {
    const raptor_locator *place =
        self->parser ? self->raptor.parser_get_locator(self->parser) : NULL;
    return place && place->line > 0 ? place->line : (int)self->lines_fed + 1;
}

static void stop_at(rdf_reader *self, int line, const char *cause) {
    if (!self->has_failed)
        error_set(self->err, "%s:%d: %.*s; mend the file, or get it again if it is cut off",
                  self->path, line, (int)MIN(strcspn(cause, "\n"), 400), cause);
    self->has_failed = true;
    if (self->parser)
        self->raptor.parser_parse_abort(self->parser);
}

static void on_message(void *context, raptor_log_message *message) {
    rdf_reader *self = context;
    bool is_placed = message->locator && message->locator->line > 0;
    if (message->level >= RAPTOR_LOG_LEVEL_ERROR)
        stop_at(self, is_placed ? message->locator->line : line_reached(self), message->text);
}

static rdf_term term_of(const rdf_reader *self, const raptor_term *term) {
    if (term->type == RAPTOR_TERM_TYPE_LITERAL) {
        const char *language = (const char *)term->value.literal.language;
        return (rdf_term){RDF_LITERAL, (const char *)term->value.literal.string,
                          language && *language ? language : NULL};
    }
    if (term->type == RAPTOR_TERM_TYPE_BLANK)
        return (rdf_term){RDF_BLANK, (const char *)term->value.blank.string, NULL};
    return (rdf_term){RDF_IRI, (const char *)self->raptor.uri_as_string(term->value.uri), NULL};
}

static void on_statement(void *context, raptor_statement *said) {
    rdf_reader *self = context;
    if (self->has_failed ||
        ontology_add(self->gathered, term_of(self, said->subject),
                     term_of(self, said->predicate).text, term_of(self, said->object), self->err))
        return;
    error_prefix(self->err, "%s:%d: ", self->path, line_reached(self));
    self->has_failed = true;
    self->raptor.parser_parse_abort(self->parser);
}

static void feed(rdf_reader *self, buffer *chunk, bool is_last, double fraction) {
    const unsigned char *bytes = (const unsigned char *)buffer_text(chunk);
    if (!self->has_failed &&
        self->raptor.parser_parse_chunk(self->parser, bytes, chunk->count, is_last) != 0)
        stop_at(self, line_reached(self), "this is not valid RDF");
    vec_each (byte, chunk)
        self->lines_fed += *byte == '\n';
    chunk->count = 0;
    progress_show(&self->meter, self->lines_fed, fraction);
}

/* XML names its own encoding, and need not have lines, so it is passed on as it is. */
static bool feed_bytes(rdf_reader *self, buffer *chunk) {
    struct stat status;
    gzFile file = stat(self->path, &status) == 0 ? gzopen(self->path, "rbe") : NULL;
    if (!file)
        return fail(self->err, "cannot open %s: %s", self->path, strerror(errno));
    for (int got = 1; got > 0 && !self->has_failed;) {
        got = gzread(file, buffer_claim(chunk, CHUNK_BYTES), CHUNK_BYTES);
        chunk->count = (size_t)MAX(got, 0);
        int fault = Z_OK;
        gzerror(file, &fault);
        if (got <= 0 && fault != Z_OK)
            stop_at(self, (int)self->lines_fed + 1, "the compressed file ends badly");
        feed(self, chunk, got <= 0, (double)gzoffset(file) / (double)MAX(status.st_size, 1));
    }
    gzclose(file);
    return !self->has_failed;
}

/* Raptor lets a statement without its full stop pass, which is how a cut-off file ends. */
static bool lacks_full_stop(const char *line) {
    const char *tail = line + strlen(line);
    while (tail > line && !strchr(".>\"", tail[-1]))
        tail--;
    const char *first = line + strspn(line, " \t");
    return *first && *first != '#' && (tail == line || tail[-1] != '.') && !strstr(line, ". #") &&
           !strstr(line, ".#") && !strstr(line, ".\t#");
}

static bool feed_lines(rdf_reader *self, file_format format, buffer *chunk) {
    line_reader *lines = lines_open(self->path, self->err);
    if (!lines)
        return false;
    for (const char *line; !self->has_failed && (line = lines_next(lines));) {
        if (chunk->count >= CHUNK_BYTES)
            feed(self, chunk, false, lines_progress(lines));
        if (format == FILE_N_QUADS && lacks_full_stop(line))
            stop_at(self, (int)lines_number(lines), "this statement has no full stop");
        buffer_add_text(chunk, line);
        buffer_add_text(chunk, "\n");
    }
    if (!lines_close(lines, self->err))
        return false;
    feed(self, chunk, true, 1);
    return !self->has_failed;
}

static bool parse(rdf_reader *self, raptor_world *world, file_format format) {
    const raptor_library *raptor = &self->raptor;
    self->parser = raptor->new_parser(world, format == FILE_RDF_XML  ? "rdfxml"
                                             : format == FILE_TURTLE ? "turtle"
                                                                     : "nquads");
    if (!self->parser)
        return fail(self->err, "this Raptor cannot read the syntax of %s", self->path);
    raptor->parser_set_option(self->parser, RAPTOR_OPTION_NO_NET, NULL, 1);
    raptor->parser_set_option(self->parser, RAPTOR_OPTION_NO_FILE, NULL, 1);
    raptor->parser_set_option(self->parser, RAPTOR_OPTION_LOAD_EXTERNAL_ENTITIES, NULL, 0);
    raptor->parser_set_statement_handler(self->parser, self, on_statement);
    raptor_uri *base = raptor->new_uri(world, (const unsigned char *)BASE_IRI);
    if (raptor->parser_parse_start(self->parser, base) != 0)
        stop_at(self, 1, "Raptor could not start");
    buffer chunk = {0};
    bool parsed =
        format == FILE_RDF_XML ? feed_bytes(self, &chunk) : feed_lines(self, format, &chunk);
    vec_free(&chunk);
    raptor->free_uri(base);
    raptor->free_parser(self->parser);
    self->parser = NULL;
    return parsed;
}

bool rdf_read(knowledge_draft *draft, source_file file, error *err) {
    rdf_reader self = {.path = file.path, .meter = progress_start(file.path), .err = err};
    if (!raptor_library_load(&self.raptor, err))
        return false;
    raptor_world *world = self.raptor.new_world_internal(RAPTOR_VERSION);
    if (!world)
        return fail(err, "Raptor could not start; install the package libraptor2-0 again");
    self.raptor.world_set_flag(world, RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
    self.raptor.world_set_log_handler(world, &self, on_message);
    self.gathered = ontology_new();
    bool read = parse(&self, world, file.format);
    progress_end(&self.meter);
    self.raptor.free_world(world);
    read = read && ontology_finish(self.gathered, draft, err);
    ontology_destroy(self.gathered);
    return read;
}
