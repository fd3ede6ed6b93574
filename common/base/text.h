/* Users' text: validity, the spelling under which it is compared, and help with typing errors. */
#pragma once

#include "common/base/arena.h"
#include "common/base/buffer.h"

static inline bool text_equal(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}
static inline const char *text_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* A list of texts that ends in NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline bool text_is_among(const char *text, const char *const *words) {
    while (*words && !text_equal(text, *words))
        words++;
    return *words != NULL;
}

/* How many leading bytes are valid UTF-8 without a NUL. */
size_t text_valid_length(const void *bytes, size_t size);

/* Text is UTF-8 unless it declares otherwise in this way. iconv then does the rest. */
bool text_has_utf16_mark(slice start);

/* Turns each byte that is not valid UTF-8 into '?'. */
void text_repair(char *text);

/* Appends `text` with control characters and changes of direction spelled out, so that a terminal
 * does not obey them. */
void text_add_printable(buffer *out, const char *text);
bool text_is_printable(const char *text);

/* Or bytes that are not valid. No name may. */
bool text_holds_control(const char *text);

/* Unicode's composed form, so that ü is one name however an editor saved it. */
char *text_composed(arena *memory, const char *text);

/* The spelling of a type or a key: composed, in lower case, with one space between words
 * whether it was typed with spaces or underscores. */
char *text_folded(arena *memory, const char *text);

/* The first `length` bytes, without the spaces around them. */
char *text_trimmed(arena *memory, const char *text, size_t length);

/* With underscores for spaces: the spelling of a predicate. */
char *text_joined(arena *memory, const char *text);

void text_add_integer(buffer *out, int64_t value);
/* The shortest form that reads back as the same number. It always has a point. */
void text_add_decimal(buffer *out, double value);

/* Finds the candidate that a mistyped word most resembles. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while none is close enough. */
    size_t best_distance;
} suggestion;

void suggestion_consider(suggestion *self, const char *candidate);

/* Appends ` (did you mean "x"?)` to the error, or else "; " and the remedy. */
void suggestion_explain(const suggestion *self, error *err, const char *remedy);

/* Whether it is the stem, an underscore and a number. */
bool text_is_copy_name(const char *name, const char *stem);
/* "a" or "an", by a guess at how the noun sounds. */
const char *text_article(const char *noun);
