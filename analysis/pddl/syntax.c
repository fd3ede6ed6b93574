#include "analysis/pddl/syntax.h"

#include "common/base/limits.h"

#define NO_BREAK_SPACE "\xc2\xa0"
/* A dash that was copied from a paper would pass for a name, and those before it lose their type.
 */
#define TYPESET_PUNCTUATION "\xe2\x80" /* How U+2000 to U+203F start. */
#define MINUS_SIGN "\xe2\x88\x92"

typedef struct {
    const pddl_source *source;
    arena *memory;
    const char *at;
    uint32_t line, column;
    VEC(pddl_node) pending; /* The items of the lists that are open. */
} scanner;

void pddl_blame(const pddl_source *source, const pddl_node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(source->err, format, arguments);
    va_end(arguments);
    error_prefix(source->err, "%s:%u:%u: ", source->path, at->line, at->column);
}

static void advance(scanner *self) {
    char passed = *self->at++;
    if (passed == '\n' || (passed == '\r' && *self->at != '\n')) {
        self->line++;
        self->column = 1;
    } else if ((*self->at & 0xc0) != 0x80) {
        self->column++;
    }
}

/* How many bytes of white space are here. */
static size_t space_at(const char *text) {
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0)
        return strlen(NO_BREAK_SPACE);
    return *text && (uint8_t)*text <= ' ';
}

static void skip_spaces_and_comments(scanner *self) {
    for (size_t length;
         (length = *self->at == ';' ? strcspn(self->at, "\r\n") : space_at(self->at));)
        while (length-- > 0)
            advance(self);
}

static bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/* People leave out the space in `(plane?p)` and in `?p -plane`. */
static size_t word_length(const char *text) {
    if (text[0] == '-' && is_letter(text[1]))
        return 1;
    size_t length = 1;
    while (!strchr("();?", text[length]) && !space_at(text + length))
        length++;
    return length;
}

static bool scan_word(scanner *self, pddl_node *out) {
    size_t length = word_length(self->at);
    if (length > MAX_NAME_BYTES)
        return pddl_refuse(self->source, out, "a name may have at most %d bytes; shorten this one",
                           MAX_NAME_BYTES);
    char *word = arena_text_part(self->memory, self->at, length);
    if (strstr(word, TYPESET_PUNCTUATION) || strstr(word, MINUS_SIGN))
        return pddl_refuse(self->source, out,
                           "\"%s\" has a typeset dash, quote or space; retype it in plain ASCII",
                           word);
    out->word = word;
    for (; *word; word++, advance(self))
        if (is_letter(*word))
            *word |= 'a' - 'A';
    return true;
}

/* Takes the items up to the list's closing bracket. At depth 0 they go on to the end. */
static bool scan_list(scanner *self, pddl_node *list, uint32_t depth) {
    if (depth > MAX_PDDL_DEPTH)
        return pddl_refuse(self->source, list,
                           "brackets are nested more than %d deep; flatten them", MAX_PDDL_DEPTH);
    uint32_t first = self->pending.count;
    for (skip_spaces_and_comments(self); !strchr(")", *self->at); skip_spaces_and_comments(self)) {
        pddl_node item = {.line = self->line, .column = self->column};
        bool is_list = *self->at == '(';
        if (is_list)
            advance(self);
        if (!(is_list ? scan_list(self, &item, depth + 1) : scan_word(self, &item)))
            return false;
        vec_push(&self->pending, item);
    }
    if (depth > 0 && !*self->at)
        return pddl_refuse(
            self->source, list,
            "this bracket is never closed; add the \")\" that it or one inside lacks");
    if (depth == 0 && *self->at)
        return pddl_refuse(self->source, (&(pddl_node){.line = self->line, .column = self->column}),
                           "this bracket closes nothing; remove it, or one that comes too early");
    if (depth > 0)
        advance(self);
    list->count = (uint32_t)(self->pending.count - first);
    if (list->count > 0)
        list->items =
            arena_copy(self->memory, self->pending.items + first, list->count * sizeof *list);
    self->pending.count = first;
    return true;
}

bool pddl_parse(const pddl_source *source, const char *text, arena *memory, pddl_node *out) {
    scanner self = {source, memory, text, 1, 1};
    *out = (pddl_node){.line = 1, .column = 1};
    bool parsed = scan_list(&self, out, 0);
    vec_free(&self.pending);
    return parsed;
}
